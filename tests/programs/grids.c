/* Three problems that no judge describes, with a choice of planted faults: grids PROBLEM [FAULT]
   islands   "cols rows", then 0 and 1 with spaces, up to "0 0": the number of islands of 1
   spread    "rows cols", then . # and at least one *: the minutes until fire fills the grid, or -1
   diagonal  "side", then . # S and G: the fewest king's moves, or -1
   Like a real solution it trusts its input, and so dies if a rule is broken. */
#include <assert.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { SIDE = 1002, CELLS = SIDE * SIDE };
static const char *problem, *fault = "";
static int rows, cols, ways, head, tail, steps[CELLS], queue[CELLS];
static char grid[CELLS], wall;

static int is(const char *name) { return strcmp(problem, name) == 0; }
static int has(const char *name) { return strcmp(fault, name) == 0; }

static int read_grid(void) {
    int read = is("diagonal") ? scanf("%d", &rows) : is("islands") ? scanf("%d %d", &cols, &rows) : scanf("%d %d", &rows, &cols);
    if (read < 1 || rows == 0) return 0;
    if (is("diagonal")) cols = rows;
    for (int cell = 0; cell < rows * cols; cell++) {
        read = scanf(" %c", grid + cell);
        assert(read == 1 && strchr(is("islands") ? "01" : is("spread") ? ".#*" : ".#SG", grid[cell]));
        steps[cell] = -1;
    }
    head = tail = 0;
    return 1;
}

/* The open cell that way, or -1. */
static int neighbour(int cell, int way) {
    static const int down[] = {0, 1, 0, -1, 1, 1, -1, -1}, right[] = {1, 0, -1, 0, 1, -1, 1, -1};
    int row = cell / cols + down[way], col = cell % cols + right[way], next = row * cols + col;
    return row < 0 || col < 0 || row >= rows || col >= cols || grid[next] == wall || steps[next] >= 0 ? -1 : next;
}

static void push(int cell, int distance) {
    assert(tail - head < 400 || !has("small-queue"));
    steps[cell] = distance, queue[tail++] = cell;
}

static void search(void) {
    for (int next; head < tail; head++)
        for (int way = 0; way < ways; way++)
            if ((next = neighbour(queue[head], way)) >= 0) push(next, steps[queue[head]] + 1);
}

static void flood(int cell) {
    steps[cell] = 0;
    for (int way = 0, next; way < ways; way++)
        if ((next = neighbour(cell, way)) >= 0) flood(next);
}

static int islands(void) {
    int count = 0;
    for (int cell = 0; cell < rows * cols; cell++) {
        if (grid[cell] == wall || steps[cell] >= 0) continue;
        count++;
        if (has("recursive")) flood(cell);
        else push(cell, 0), search();
    }
    assert(count > 0 || !has("needs-land"));
    return count;
}

static int spread(void) {
    int last = 0;
    for (int cell = 0; cell < rows * cols; cell++) {
        if (grid[cell] != '*' || (has("one-source") && tail > 0)) continue;
        push(cell, 0);
        if (has("one-at-a-time") && tail > 2) search();
    }
    while (has("slow") && tail > 200) pause();
    search();
    for (int cell = 0; cell < rows * cols; cell++) {
        if (grid[cell] != wall && steps[cell] < 0) return -1;
        if (steps[cell] > last) last = steps[cell];
    }
    return last;
}

static int only(char mark) {
    char *first = memchr(grid, mark, rows * cols);
    assert(first && !memchr(first + 1, mark, grid + rows * cols - first - 1));
    return first - grid;
}

static int diagonal(void) {
    push(only('S'), 0);
    search();
    return steps[only('G')];
}

int main(int argc, char **argv) {
    problem = argv[1];
    if (argc > 2) fault = argv[2];
    wall = is("islands") ? '0' : '#';
    ways = has("seven-ways") ? 7 : is("diagonal") || has("eight-ways") ? 8 : 4;
    while (read_grid()) {
        if (has("small-only") && rows * cols > 30) return 1;
        printf("%d\n", is("islands") ? islands() : is("spread") ? spread() : diagonal());
    }
    return 0;
}
