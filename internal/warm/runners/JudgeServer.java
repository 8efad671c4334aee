import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.DataOutputStream;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;

/**
 * The warm runner for the JVM: a new class loader per input, so static state starts afresh.
 * Arguments: the class path and the main class. See warm.go for the protocol.
 *
 * <p>Loaded classes have their references to System.exit and to the standard FileDescriptors
 * pointed at the members of the same name here, since those would end or close for good.
 */
public final class JudgeServer {
    public static FileDescriptor in;
    public static FileDescriptor out;
    public static FileDescriptor err;

    private static final int SPOILED = -1;
    private static final Map<String, byte[]> CLASSES = new HashMap<>();
    private static final Object LOCK = new Object();
    private static URLClassLoader finder;
    private static Closeable[] streams;
    private static volatile boolean exited;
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
                status = SPOILED;
            }
        }
    }

    public static void main(String[] args) throws IOException, InterruptedException {
        finder = new URLClassLoader(new URL[] {new File(args[0]).toURI().toURL()}, null);
        ThreadGroup group = new ThreadGroup("solution") {
            @Override
            public void uncaughtException(Thread thread, Throwable thrown) {}
        };
        try (InputStream requests = new FileInputStream("/proc/self/fd/3");
                OutputStream replies = new FileOutputStream("/proc/self/fd/4")) {
            ByteBuffer reply = ByteBuffer.allocate(8).order(ByteOrder.LITTLE_ENDIAN);
            replies.write(reply.array());
            while (requests.read() >= 0) {
                replies.write(reply.putInt(0, run(group, args[1])).array());
            }
        }
        Runtime.getRuntime().halt(0);
    }

    private static int run(ThreadGroup group, String mainClass) throws IOException, InterruptedException {
        FileInputStream stdin = new FileInputStream("/proc/self/fd/0");
        FileOutputStream stdout = new FileOutputStream("/proc/self/fd/1", true);
        FileOutputStream stderr = new FileOutputStream("/dev/null");
        streams = new Closeable[] {stdin, stdout, stderr};
        in = stdin.getFD();
        out = stdout.getFD();
        err = stderr.getFD();
        System.setIn(new BufferedInputStream(stdin));
        System.setOut(new PrintStream(new BufferedOutputStream(stdout, 128), true, "UTF-8"));
        System.setErr(new PrintStream(stderr));
        exited = false;
        status = 0;

        Loader loader = new Loader();
        Thread main = new Thread(group, () -> {
            try {
                Method entry = Class.forName(mainClass, true, loader).getMethod("main", String[].class);
                entry.setAccessible(true);
                entry.invoke(null, (Object) new String[0]);
            } catch (InvocationTargetException | Error thrown) {
                status = exited ? status : 1;
            } catch (ReflectiveOperationException e) {
                status = SPOILED;
            }
        }, "main");
        main.setContextClassLoader(loader);
        main.start();
        boolean clean = await(group);
        closeStreams();
        return clean && status != SPOILED ? status << 8 : SPOILED;
    }

    /** Waits as the JVM would, and reports whether no thread is left behind. */
    private static boolean await(ThreadGroup group) throws InterruptedException {
        Thread[] threads = new Thread[64];
        int patience = 10;
        while (true) {
            int count = group.enumerate(threads);
            if (count == 0) {
                return true;
            }
            boolean needed = false;
            for (int i = 0; i < count; i++) {
                needed |= !exited && !threads[i].isDaemon();
            }
            if (!needed && patience-- == 0) {
                return false;
            }
            threads[0].join(10);
        }
    }

    private static final class Loader extends ClassLoader {
        Loader() {
            super(ClassLoader.getSystemClassLoader());
        }

        /** Looks at the solution's own classes first, which spares an exception for each. */
        @Override
        protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            Class<?> loaded = findLoadedClass(name);
            if (loaded != null) {
                return loaded;
            }
            byte[] bytes = name.startsWith("java.") ? null : classBytes(name);
            return bytes == null ? getParent().loadClass(name) : defineClass(name, bytes, 0, bytes.length);
        }
    }

    private static synchronized byte[] classBytes(String name) throws ClassNotFoundException {
        if (!CLASSES.containsKey(name)) {
            URL url = finder.findResource(name.replace('.', '/') + ".class");
            try (InputStream file = url == null ? null : url.openStream()) {
                CLASSES.put(name, file == null ? null : redirect(readAll(file)));
            } catch (IOException e) {
                throw new ClassNotFoundException(name, e);
            }
        }
        return CLASSES.get(name);
    }

    private static byte[] readAll(InputStream file) throws IOException {
        ByteArrayOutputStream all = new ByteArrayOutputStream();
        byte[] buffer = new byte[8192];
        for (int n = file.read(buffer); n >= 0; n = file.read(buffer)) {
            all.write(buffer, 0, n);
        }
        return all.toByteArray();
    }

    /** Adds this class to a class file's constant pool, and makes it the owner of the members it stands in for. */
    private static byte[] redirect(byte[] file) throws IOException {
        final int utf8 = 1, classTag = 7, fieldRef = 9, methodRef = 10;
        final int[] sizes = {0, 0, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2}; // by tag
        ByteBuffer pool = ByteBuffer.wrap(file);
        int count = pool.getChar(8);
        int[] at = new int[count]; // where each entry's content starts
        int end = 10;
        for (int i = 1; i < count; i++) {
            int tag = file[end];
            at[i] = end + 1;
            end += 1 + (tag == utf8 ? 2 + pool.getChar(end + 1) : sizes[tag]);
            i += sizes[tag] / 8; // a long or a double takes two entries
        }
        for (int start : at) {
            if (start != 0 && (file[start - 1] == fieldRef || file[start - 1] == methodRef)) {
                String member = name(pool, at, pool.getChar(start)) + "." + name(pool, at, pool.getChar(start + 2));
                if (member.matches("java/lang/System\\.exit|java/io/FileDescriptor\\.(in|out|err)")) {
                    pool.putChar(start, (char) (count + 1));
                }
            }
        }
        pool.putChar(8, (char) (count + 2));
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DataOutputStream patched = new DataOutputStream(bytes);
        patched.write(file, 0, end);
        patched.writeByte(utf8);
        patched.writeUTF("JudgeServer");
        patched.writeByte(classTag);
        patched.writeShort(count);
        patched.write(file, end, file.length - end);
        return bytes.toByteArray();
    }

    /** The name in a Class or NameAndType entry. */
    private static String name(ByteBuffer pool, int[] at, int entry) {
        int text = at[pool.getChar(at[entry])];
        return new String(pool.array(), text + 2, pool.getChar(text), StandardCharsets.UTF_8);
    }
}
