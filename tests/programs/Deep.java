import java.util.ArrayList;

/** Recurses a million deep on its "main" thread or on a "worker", or fills its "heap". */
public class Deep {
    static int down(int depth) {
        return depth == 0 ? 0 : 1 + down(depth - 1);
    }

    public static void main(String[] args) {
        Runnable work = () -> System.out.println(down(1_000_000) > 0 ? "" : "?");
        for (ArrayList<int[]> all = new ArrayList<>(); args[0].equals("heap"); ) {
            all.add(new int[1000]);
        }
        if (args[0].equals("worker")) {
            System.out.println("partial");
            new Thread(work).start();
        } else {
            work.run();
        }
    }
}
