import java.util.ArrayDeque;
import java.util.Queue;

/** Breadth-first search on a grid. Edit this file, then run ./race. */
class Bfs {
    /** Make this false if your search may return any shortest path, not the first in `order`. */
    static final boolean CANONICAL = true;

    static int rowStep(char move) {
        return move == 'U' ? -1 : move == 'D' ? 1 : 0;
    }

    static int colStep(char move) {
        return move == 'L' ? -1 : move == 'R' ? 1 : 0;
    }

    /**
     * A shortest path, as letters such as DDRR, or null if there is none. A cell is {row, col}.
     * `order` holds U, D, L and R, in the order in which to try them.
     */
    static String solve(boolean[][] open, int[] start, int[] goal, char[] order) {
        int rows = open.length, cols = open[0].length;
        if (!open[start[0]][start[1]]) return null;

        char[][] enteredBy = new char[rows][cols]; // 0 until a cell is seen
        Queue<int[]> queue = new ArrayDeque<>();
        enteredBy[start[0]][start[1]] = 'S';
        queue.add(start);
        while (!queue.isEmpty()) {
            int[] cell = queue.remove();
            int row = cell[0], col = cell[1];
            if (row == goal[0] && col == goal[1]) {
                StringBuilder path = new StringBuilder();
                for (char move = enteredBy[row][col]; move != 'S'; move = enteredBy[row][col]) {
                    path.append(move);
                    row -= rowStep(move);
                    col -= colStep(move);
                }
                return path.reverse().toString();
            }
            for (char move : order) {
                int r = row + rowStep(move), c = col + colStep(move);
                if (r >= 0 && r < rows && c >= 0 && c < cols && open[r][c] && enteredBy[r][c] == 0) {
                    enteredBy[r][c] = move;
                    queue.add(new int[] {r, c});
                }
            }
        }
        return null;
    }
}
