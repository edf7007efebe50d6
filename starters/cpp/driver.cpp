// Talks to mazebench, and times the search in bfs.cpp. There is no need to edit this file.
#include <unistd.h>

#include <chrono>
#include <cstdio>
#include <iostream>
#include <optional>
#include <string>
#include <vector>

#include "bfs.cpp"

int main() {
    // Replies keep stdout to themselves, and whatever the search prints goes to stderr.
    std::FILE* replies = fdopen(dup(1), "w");
    dup2(2, 1);
    std::ios::sync_with_stdio(false);
    std::fprintf(replies, "mazebench 1 %s\n", CANONICAL ? "canonical" : "any");

    std::vector<Maze> mazes;
    std::string request, order, digits;
    while (std::fflush(replies) == 0 && std::cin >> request) {
        std::size_t first, count;
        if (request == "load" && std::cin >> count >> order) {
            mazes.resize(count);
            for (Maze& maze : mazes) {
                std::cin >> maze.rows >> maze.cols >> maze.start.row >> maze.start.col >> maze.goal.row >> maze.goal.col;
                maze.open.resize(maze.rows * maze.cols);
                for (auto cell = maze.open.begin(); cell != maze.open.end() && std::cin >> digits;)
                    for (char digit : digits) *cell++ = digit == '1';
            }
            std::fputs("ready\n", replies);
        } else if (std::cin >> first >> count) {
            std::vector<std::optional<std::string>> paths(count);
            auto began = std::chrono::steady_clock::now();
            for (std::size_t i = 0; i < count; i++) paths[i] = solve(mazes[first + i], order);
            std::chrono::nanoseconds spent = std::chrono::steady_clock::now() - began;
            std::fprintf(replies, "%lld\n", static_cast<long long>(spent.count()));
            for (const auto& path : paths) std::fprintf(replies, "%s\n", path ? path->c_str() : "NO FOUND");
        }
        std::fflush(stdout);
    }
}
