/* A judge solution with a choice of planted faults: solver endpoints|corners [FAULT] */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { SIDE = 128, CELLS = SIDE * SIDE };
static const char *fault = "";
static int corners, rows, cols, start, goal, head, tail;
static int is_open[CELLS], parent[CELLS], queue[8 * CELLS];

static int has(const char *name) { return strcmp(fault, name) == 0; }

static int read_maze(void) {
    int ends[4] = {0};
    if (scanf("%d %d", &rows, &cols) != 2 || rows == -1) return 0;
    if (corners) ends[2] = rows - 1, ends[3] = cols - 1;
    else if (scanf("%d %d %d %d", ends, ends + 1, ends + 2, ends + 3) != 4) return 0;
    start = ends[0] * SIDE + ends[1], goal = ends[2] * SIDE + ends[3];
    memset(parent, -1, sizeof parent);
    for (int at = 0, digit; at < rows * cols && scanf("%d", &digit) == 1; at++)
        is_open[at / cols * SIDE + at % cols] = digit != corners;
    return 1;
}

static int search(void) {
    const char *order = corners != has("other-order") ? "RLDU" : "UDLR";
    int slots = has("ring-400") ? 400 : 8 * CELLS;
    if (!has("dirty-queue")) head = tail = 0;
    parent[start] = start, queue[tail++ % slots] = start;
    while (head < tail) {
        int cell = has("stack-for-queue") ? queue[--tail] : queue[head++ % slots];
        if (cell == goal) return parent[goal] >= 0;
        for (const char *move = order; *move; move++) {
            int row = cell / SIDE + (*move == 'D') - (*move == 'U');
            int col = cell % SIDE + (*move == 'R') - (*move == 'L');
            int next = row * SIDE + col;
            if (row < 0 || col < 0 || row >= rows || col >= cols || parent[next] >= 0) continue;
            if (is_open[next] || has("through-walls")) parent[next] = cell, queue[tail++ % slots] = next;
        }
    }
    return 0;
}

static void print_step(int cell) {
    int step = cell - parent[cell];
    if (corners) printf("%d,%d\n", cell / SIDE + 1, cell % SIDE + 1);
    else if (step) putchar(step == 1 ? 'R' : step == -1 ? 'L' : step > 0 ? 'D' : 'U');
}

static void print_recursively(int cell) {
    if (cell != start || has("no-base-case")) print_recursively(parent[cell]);
    print_step(cell);
}

static void print_iteratively(void) {
    static int cells[CELLS];
    int count = 0;
    for (int cell = goal; cell >= 0 && count < CELLS; cell = cell == start ? -1 : parent[cell]) cells[count++] = cell;
    while (count) print_step(cells[--count]);
}

int main(int argc, char **argv) {
    corners = strcmp(argv[1], "corners") == 0;
    if (argc > 2) fault = argv[2];
    while (has("hang")) pause();
    while (has("flood")) puts("RRRRRRRRRRRRRRRRRRRRRRRRRRRRRRRR");
    for (int block = 0; block < 400 * has("hog") + 100 * has("share"); block++) memset(malloc(1 << 20), 1, 1 << 20);
    if (has("share")) {
        int is_child = fork() == 0;
        usleep(200000);
        if (is_child) return 0;
    }
    if (has("leave-children") && fork() == 0) {
        if (fork() == 0) setsid();
        return sleep(60);
    }
    while (read_maze()) {
        if (has("null") && rows > 2) *(volatile int *)0 = 0;
        if (has("chatty")) puts("Enter the maze:"), fputs("debugging\n", stderr);
        if (!search() || (has("give-up") && cols > 3)) {
            puts(has("stray-move") ? "U" : "NO FOUND");
            continue;
        }
        if (has("recursive") || has("no-base-case")) print_recursively(goal);
        else print_iteratively();
        puts(has("trailing-space") ? " " : "");
    }
    return 0;
}
