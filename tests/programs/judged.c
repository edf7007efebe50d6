/* A solution to each of four judges' problems, with a choice of planted faults: judged JUDGE [FAULT]
   Like a real one it trusts the problem's limits and promises, and so dies if one is broken. */
#include <assert.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { SIDE = 1002, CELLS = SIDE * SIDE };
static const char *judge, *fault = "";
static int rows, cols, start, goal;
static char is_open[CELLS], moves[CELLS];
static int steps[CELLS], ways[CELLS], parent[CELLS], queue[CELLS];

static int is(const char *name) { return strcmp(judge, name) == 0; }
static int has(const char *name) { return strcmp(fault, name) == 0; }
/* Rows and columns count from 1, inside a border of walls. */
static int at(int row, int col) { return row * (cols + 2) + col; }

static int number(void) {
    int value, read = scanf("%d", &value);
    assert(read == 1);
    return value;
}

static int cell_from_one(void) {
    int row = number(), col = number();
    return has("x-for-y") ? at(col, row) : at(row, col);
}

static void read_maze(void) {
    int most = is("abc007c") ? 50 : is("boj2178") ? 100 : 1000;
    rows = is("poj3984") ? 5 : number();
    cols = is("poj3984") ? 5 : number();
    assert(rows <= most && cols <= most && (!is("boj2178") || (rows >= 2 && cols >= 2)));
    start = is("abc007c") ? cell_from_one() : at(1, 1);
    goal = is("abc007c") ? cell_from_one() : at(rows, cols);
    for (int row = 1; row <= rows; row++) {
        for (int col = 1; col <= cols; col++) {
            char symbol;
            int read = scanf(" %c", &symbol), is_edge = row == 1 || col == 1 || row == rows || col == cols;
            assert(read == 1 && !(is("abc007c") && is_edge && symbol != '#'));
            is_open[at(row, col)] = symbol != (is("boj2178") ? '0' : is("poj3984") ? '1' : '#');
            if (symbol == 'A') start = at(row, col);
            if (symbol == 'B') goal = at(row, col);
        }
    }
    assert(start != goal);
}

static void search(void) {
    int head = 0, tail = 0, offsets[] = {1, cols + 2, -1, -cols - 2};
    steps[start] = ways[start] = 1, queue[tail++] = start;
    while (head < tail) {
        int cell = has("stack-for-queue") ? queue[--tail] : queue[head++];
        for (int way = 0; way < (has("never-up") ? 3 : 4); way++) {
            int next = cell + offsets[way];
            if (is_open[next] && !steps[next]) steps[next] = steps[cell] + 1, parent[next] = cell, queue[tail++] = next;
            if (steps[next] == steps[cell] + 1) ways[next] = ways[next] || ways[cell] > 1 ? 2 : 1;
        }
    }
}

int main(int argc, char **argv) {
    judge = argv[1];
    if (argc > 2) fault = argv[2];
    read_maze();
    if (has("corners-only")) start = at(1, 1), goal = at(rows, cols);
    while (has("stuck") && rows * cols > 200) pause();
    if (has("slow")) usleep((unsigned)(rows * cols) * 2);
    search();
    int length = steps[goal] - 1, count = length;
    if (length < 0) {
        assert(is("cses1193") || *fault);
        return puts("NO") < 0;
    }
    for (int cell = goal; count >= 0; cell = parent[cell]) queue[count--] = cell;
    for (int move = 0; move < length; move++) {
        int offset = queue[move + 1] - queue[move];
        moves[move] = offset == 1 ? 'R' : offset == -1 ? 'L' : offset > 0 ? 'D' : 'U';
    }
    if (has("short-buffer") && length > 100000) moves[100000] = 0;
    if (is("cses1193")) printf("YES\n%d\n%s\n", length, moves);
    if (is("abc007c") || is("boj2178")) printf("%d\n", length + (is("boj2178") != has("off-by-one")));
    assert(!has("counts-on-no-ties") || ways[goal] == 1);
    for (int step = 0; is("poj3984") && step <= length; step++)
        printf(has("no-space") ? "(%d,%d)\n" : "(%d, %d)\n", queue[step] / 7 - 1, queue[step] % 7 - 1);
    return 0;
}
