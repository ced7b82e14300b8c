import java.io.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.regex.Pattern;

/** java Jobs JOB ROUNDS [slow]. Each job sets up, and returns one round. */
public class Jobs {
    interface Round {
        void run() throws Exception;
    }

    static boolean slow;
    static long sink;
    static final Random random = new Random(1);

    static Round members() {
        Collection<Integer> ids = slow ? new ArrayList<>() : new HashSet<>();
        for (int i = 0; i < 2000; i++) ids.add(random.nextInt(9000));
        return () -> {
            for (int id = 0; id < 2000; id++) if (ids.contains(id)) sink++;
        };
    }

    static Round queue() {
        Collection<Integer> waiting = slow ? new ArrayList<>() : new ArrayDeque<>();
        for (int i = 0; i < 40000; i++) waiting.add(i);
        return () -> {
            for (int i = 0; i < 1000; i++)
                waiting.add(slow ? ((List<Integer>) waiting).remove(0) : ((Deque<Integer>) waiting).poll());
        };
    }

    static Round patterns() {
        String expression = "[a-z]+(\\.[a-z]+)*@(example|test)\\.(com|org|net)";
        Pattern kept = Pattern.compile(expression);
        return () -> {
            for (int i = 0; i < 2000; i++)
                if ((slow ? Pattern.compile(expression) : kept).matcher("a@test.org").matches()) sink++;
        };
    }

    static Round bytes() {
        OutputStream file = new FileOutputStream(FileDescriptor.out);
        DataOutputStream out = new DataOutputStream(slow ? file : new BufferedOutputStream(file, 1 << 16));
        return () -> {
            for (int i = 0; i < 2000; i++) out.writeInt(i);
        };
    }

    static Round gather() {
        int[] table = new int[slow ? 1 << 24 : 1 << 12];
        return () -> {
            long state = sink;
            for (int i = 0; i < 200000; i++) {
                state = state * 6364136223846793005L + 1;
                table[(int) (state >>> 33) & (table.length - 1)]++;
            }
            sink = state;
        };
    }

    static Round tasks() {
        Runnable task = () -> sink++;
        return () -> {
            for (int i = 0; i < 50; i++) {
                if (!slow) {
                    task.run();
                    continue;
                }
                Thread thread = new Thread(task);
                thread.start();
                thread.join();
            }
        };
    }

    static Round handoff() {
        ExecutorService pool = Executors.newSingleThreadExecutor();
        Callable<Long> task = () -> sink++;
        return () -> {
            for (int i = 0; i < 200; i++) sink = slow ? pool.submit(task).get() : task.call();
        };
    }

    static Round scale() {
        float[] x = new float[2000], y = new float[2000];
        return () -> {
            for (int pass = 0; pass < 1000; pass++) addScaled(x, y);
        };
    }

    static void addScaled(float[] x, float[] y) {
        for (int i = 0; i < x.length; i++) y[i] += 0.5f * x[i];
    }

    public static void main(String[] arguments) throws Exception {
        slow = arguments.length > 2 && arguments[2].equals("slow");
        Round round = (Round) Jobs.class.getDeclaredMethod(arguments[0]).invoke(null);
        for (int i = Integer.parseInt(arguments[1]); i > 0; i--) round.run();
        System.exit(0);
    }
}
