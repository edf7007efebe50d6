// Breadth-first search on a grid. Edit this file, then run ./race.
#include <algorithm>
#include <optional>
#include <queue>
#include <string>
#include <vector>

// Make this false if your search may return any shortest path, not the first in `order`.
constexpr bool CANONICAL = true;

struct Cell {
    int row, col;
};

struct Maze {
    int rows, cols;
    Cell start, goal;
    std::vector<char> open;  // open[row * cols + col]
};

Cell step(Cell cell, char move, int times = 1) {
    return {cell.row + times * ((move == 'D') - (move == 'U')),
            cell.col + times * ((move == 'R') - (move == 'L'))};
}

// A shortest path, as letters such as DDRR, if there is one. `order` holds U, D, L and R, in the
// order in which to try them.
std::optional<std::string> solve(const Maze& maze, const std::string& order) {
    auto index = [&](Cell cell) { return cell.row * maze.cols + cell.col; };
    if (!maze.open[index(maze.start)]) return std::nullopt;

    std::vector<char> entered_by(maze.open.size());  // 0 until a cell is seen
    std::queue<Cell> queue;
    entered_by[index(maze.start)] = 'S';
    queue.push(maze.start);
    while (!queue.empty()) {
        Cell cell = queue.front();
        queue.pop();
        if (index(cell) == index(maze.goal)) {
            std::string path;
            for (; index(cell) != index(maze.start); cell = step(cell, path.back(), -1))
                path += entered_by[index(cell)];
            std::reverse(path.begin(), path.end());
            return path;
        }
        for (char move : order) {
            Cell next = step(cell, move);
            if (next.row < 0 || next.row >= maze.rows || next.col < 0 || next.col >= maze.cols) continue;
            if (maze.open[index(next)] && !entered_by[index(next)]) {
                entered_by[index(next)] = move;
                queue.push(next);
            }
        }
    }
    return std::nullopt;
}
