import java.io.BufferedReader;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.util.Arrays;

/** Talks to mazebench, and times the search in Bfs.java. There is no need to edit this file. */
class Driver {
    private static final class Maze {
        final boolean[][] open;
        final int[] start, goal;

        Maze(BufferedReader requests) throws IOException {
            int[] header = Arrays.stream(requests.readLine().split(" ")).mapToInt(Integer::parseInt).toArray();
            open = new boolean[header[0]][header[1]];
            start = new int[] {header[2], header[3]};
            goal = new int[] {header[4], header[5]};
            for (boolean[] row : open) {
                String digits = requests.readLine();
                for (int col = 0; col < row.length; col++) row[col] = digits.charAt(col) == '1';
            }
        }
    }

    public static void main(String[] arguments) throws IOException {
        // Replies keep stdout to themselves, and whatever the search prints goes to stderr.
        PrintWriter replies = new PrintWriter(new FileOutputStream(FileDescriptor.out));
        System.setOut(System.err);
        replies.println("mazebench 1 " + (Bfs.CANONICAL ? "canonical" : "any"));
        replies.flush();

        BufferedReader requests = new BufferedReader(new InputStreamReader(System.in));
        Maze[] mazes = {};
        char[] order = {};
        for (String request; (request = requests.readLine()) != null; replies.flush()) {
            String[] words = request.split(" ");
            if (words[0].equals("load")) {
                mazes = new Maze[Integer.parseInt(words[1])];
                order = words[2].toCharArray();
                for (int i = 0; i < mazes.length; i++) mazes[i] = new Maze(requests);
                replies.println("ready");
            } else {
                int first = Integer.parseInt(words[1]);
                String[] paths = new String[Integer.parseInt(words[2])];
                long began = System.nanoTime();
                for (int i = 0; i < paths.length; i++) {
                    Maze maze = mazes[first + i];
                    paths[i] = Bfs.solve(maze.open, maze.start, maze.goal, order);
                }
                replies.println(System.nanoTime() - began);
                for (String path : paths) replies.println(path == null ? "NO FOUND" : path);
            }
        }
    }
}
