import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Locale;
import java.util.Properties;

/**
 * The warm runner for the JVM: it calls the solution's main once for each input.
 * Arguments: the class path and the main class. See protocol.go for the protocol.
 *
 * <p>Loaded classes have their references to System.exit and to the standard FileDescriptors
 * pointed at the members of the same name here, since those would end or close for good.
 * A run that does what cannot be imitated is spoiled, and left to a new process.
 */
public final class JudgeServer {
    public static FileDescriptor in;
    public static FileDescriptor out;
    public static FileDescriptor err;

    private static final int SPOILED = -1;
    private static final int JOIN_MILLIS = 10;
    private static final int JOIN_ATTEMPTS = 10;
    private static final int LONGEST_REQUEST = 4096;
    private static final long MOST_GARBAGE = 64 << 20;
    private static final boolean TELLS_ERRORS = System.getenv("JUDGE_TELLS_ERRORS") != null;
    private static final String NULL_DEVICE = File.separatorChar == '/' ? "/dev/null" : "NUL";
    private static final Object LOCK = new Object();
    private static final Locale LOCALE = Locale.getDefault();
    private static final Locale FORMAT_LOCALE = Locale.getDefault(Locale.Category.FORMAT);
    private static final Properties PROPERTIES = System.getProperties();
    private static final String ENCODING =
            System.getProperty("stdout.encoding", System.getProperty("sun.stdout.encoding", Charset.defaultCharset().name()));

    private static JudgeClasses classes;
    private static Closeable[] streams;
    private static volatile boolean exited;
    private static volatile boolean spoiled;
    private static volatile boolean threadDied;
    private static volatile int status;

    private JudgeServer() {}

    /** Unwinds a thread that called exit. */
    private static final class Exit extends Error {
        private static final long serialVersionUID = 1;

        Exit() {
            super(null, null, false, false);
        }
    }

    /** Closes the streams first, so that finally blocks print nothing. */
    public static void exit(int code) {
        synchronized (LOCK) {
            if (!exited) {
                status = code & 255;
                closeStreams();
                exited = true;
            }
        }
        throw new Exit();
    }

    private static void closeStreams() {
        for (Closeable stream : streams) {
            try {
                stream.close();
            } catch (IOException e) {
                spoiled = true;
            }
        }
    }

    public static void main(String[] args) throws IOException, InterruptedException {
        classes = new JudgeClasses(args[0], args[1]);
        ThreadGroup group = new ThreadGroup("solution") {
            @Override
            public void uncaughtException(Thread thread, Throwable thrown) {
                if (!exited) {
                    threadDied = true;
                }
            }
        };
        try (InputStream requests = new FileInputStream(pathOf(3));
                OutputStream replies = new FileOutputStream(pathOf(4))) {
            ByteBuffer reply = ByteBuffer.allocate(8).order(ByteOrder.LITTLE_ENDIAN);
            replies.write(reply.array());
            byte[] request = new byte[LONGEST_REQUEST];
            for (int size = requests.read(request); size > 0; size = requests.read(request)) {
                replies.write(reply.putInt(0, run(group, argumentsIn(request, size))).array());
            }
        }
        Runtime.getRuntime().halt(0);
    }

    private static String pathOf(int descriptor) {
        return System.getenv().getOrDefault("JUDGE_FD" + descriptor, "/dev/fd/" + descriptor);
    }

    private static String[] argumentsIn(byte[] request, int size) {
        String[] parts = new String(request, 1, size - 1, StandardCharsets.UTF_8).split("\0", -1);
        return Arrays.copyOf(parts, parts.length - 1);
    }

    /** Runs the solution once, and returns the status for the reply. */
    private static int run(ThreadGroup group, String[] args) throws IOException, InterruptedException {
        openStreams();
        Locale.setDefault(LOCALE);
        Locale.setDefault(Locale.Category.FORMAT, FORMAT_LOCALE);
        System.setProperties((Properties) PROPERTIES.clone());
        exited = false;
        threadDied = false;
        status = 0;

        ClassLoader loader = classes.freshLoader();
        collectIfLarge();
        Thread main = new Thread(group, () -> callMain(loader, args), "main");
        main.setContextClassLoader(loader);
        main.start();
        awaitEnd(group);
        if (TELLS_ERRORS && threadDied && status == 0) {
            status = 1;
        }
        closeStreams(); // What daemon threads print from here on is lost, as when the JVM ends.
        return allThreadsEnd(group) && !spoiled && !classes.spoils() ? status << 8 : SPOILED;
    }

    /** Only a full collection frees a class loader and its static fields, and the JVM makes none until its heap is full. */
    private static void collectIfLarge() {
        Runtime runtime = Runtime.getRuntime();
        if (runtime.totalMemory() - runtime.freeMemory() > MOST_GARBAGE) {
            System.gc();
        }
    }

    private static void openStreams() throws IOException {
        FileInputStream stdin = new FileInputStream(pathOf(0));
        FileOutputStream stdout = new FileOutputStream(pathOf(1), true);
        FileOutputStream stderr = new FileOutputStream(TELLS_ERRORS ? pathOf(2) : NULL_DEVICE, true);
        streams = new Closeable[] {stdin, stdout, stderr};
        in = stdin.getFD();
        out = stdout.getFD();
        err = stderr.getFD();
        System.setIn(new BufferedInputStream(stdin));
        System.setOut(new PrintStream(new BufferedOutputStream(stdout, 128), true, ENCODING));
        System.setErr(new PrintStream(stderr));
    }

    private static void callMain(ClassLoader loader, String[] args) {
        try {
            classes.callMain(loader, args);
        } catch (InvocationTargetException | Error thrown) {
            if (exited) {
                return;
            }
            status = 1;
            Throwable cause = thrown instanceof InvocationTargetException ? thrown.getCause() : thrown;
            System.err.println("\n" + cause.getClass().getName());
            Thread self = Thread.currentThread();
            if (self.getUncaughtExceptionHandler() != self.getThreadGroup()) {
                spoiled = true; // The solution's own handler would run.
            }
        } catch (ReflectiveOperationException e) {
            spoiled = true;
        }
    }

    /** Waits as the JVM would: until exit is called, or only daemon threads are left. */
    private static void awaitEnd(ThreadGroup group) throws InterruptedException {
        while (!exited) {
            Thread needed = null;
            for (Thread thread : threadsOf(group)) {
                if (!thread.isDaemon()) {
                    needed = thread;
                }
            }
            if (needed == null) {
                return;
            }
            needed.join(JOIN_MILLIS);
        }
    }

    /** Gives the remaining threads a moment, and reports whether none is left behind. */
    private static boolean allThreadsEnd(ThreadGroup group) throws InterruptedException {
        for (int attempt = 0; attempt < JOIN_ATTEMPTS; attempt++) {
            Thread[] threads = threadsOf(group);
            if (threads.length == 0) {
                return true;
            }
            threads[0].join(JOIN_MILLIS);
        }
        return false;
    }

    private static Thread[] threadsOf(ThreadGroup group) {
        for (int room = 64; ; room *= 2) {
            Thread[] threads = new Thread[room];
            int count = group.enumerate(threads);
            if (count < room) {
                return Arrays.copyOf(threads, count);
            }
        }
    }
}
