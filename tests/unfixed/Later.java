import java.io.*;
import java.nio.file.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.zip.*;

// Each marked line is reported, and a release would change what the code does.
public class Later {
    private Iterator<String> pending;

    public void byAnotherThread(String name, Executor pool) throws IOException {
        FileInputStream in = new FileInputStream(name); // no patch: may keep it
        pool.execute(() -> { try { in.read(); } catch (IOException e) {} });
    }

    public void byWhatAHelperKeeps(String name) throws IOException {
        BufferedReader in = new BufferedReader(new FileReader(name)); // no patch: outlives
        remember(in.lines().iterator());
    }

    private void remember(Iterator<String> lines) {
        pending = lines;
    }

    public Iterator<String> byWhatAHelperGives(String name) throws IOException {
        BufferedReader in = new BufferedReader(new FileReader(name)); // no patch: outlives
        return linesOf(in);
    }

    private static Iterator<String> linesOf(BufferedReader in) {
        return in.lines().iterator();
    }

    public int withTheCallersStream(String name, Reader given) throws IOException {
        Reader reader = given;
        if (reader == null) {
            reader = new FileReader(name); // no patch: belongs to other code
        }
        return reader.read();
    }

    public void afterACheckThatMayFail(String text, String to) throws IOException {
        checked(text).store(new FileOutputStream(to), null); // no patch: order
    }

    private Properties checked(String text) throws IOException {
        Properties settings = new Properties();
        settings.load(new StringReader(text));
        return settings;
    }

    public ZipEntry byAnEntryOfAnArchive(String name) throws IOException {
        ZipFile archive = new ZipFile(name); // no patch: outlives
        return archive.getEntry("index");
    }

    static class Atomic extends FileOutputStream {
        Atomic(String name) throws IOException { super(name + ".new"); }

        @Override
        public void close() throws IOException {
            super.close();
            System.out.println("The new file is now the real one.");
        }
    }

    public void whereCloseMeansDone(String name, byte[] data) throws IOException {
        Atomic out = new Atomic(name); // no patch: finish its output
        out.write(data);
        out.close();
    }

    private static OutputStream orDefault(OutputStream given) throws IOException {
        return given != null ? given : new FileOutputStream("log");
    }

    public void withWhatAFactoryGivesBack(OutputStream given) throws IOException {
        OutputStream out = orDefault(given); // no patch: what its factory was given
        out.write(1);
    }

    public void withWorkForLater(Runnable job) {
        ScheduledExecutorService timer = Executors.newScheduledThreadPool(1); // no patch: on its own
        timer.scheduleAtFixedRate(job, 1, 1, TimeUnit.SECONDS);
    }

    public int whereCloseWouldNotCompile(String name) throws FileNotFoundException {
        FileOutputStream out = new FileOutputStream(name); // no patch: does not handle
        return out.hashCode();
    }

    interface Source {
        InputStream open() throws IOException;
    }

    static class FileSource implements Source {
        public InputStream open() throws IOException {
            return new FileInputStream("input");
        }
    }

    static class ConsoleSource implements Source {
        public InputStream open() {
            return System.in;
        }
    }

    public static class Lines implements Closeable {
        private final Source source;
        private Reader in;

        public Lines(Source source) throws IOException {
            this.source = source;
            reset();
        }

        public void reset() throws IOException {
            in = new InputStreamReader(source.open()); // no patch: can also give
        }

        public void close() throws IOException {
            in.close();
        }
    }

    static class Objects extends ObjectInputStream {
        Objects(InputStream in) throws IOException {
            super(in);
        }
    }

    ObjectInputStream objects(InputStream in) throws IOException {
        return new Objects(in);
    }

    public ObjectInputStream inflated(InputStream in) throws IOException {
        Inflater inflater = new Inflater(); // no patch: outlives
        return objects(new InflaterInputStream(in, inflater));
    }

    public long foundByAddress(java.net.URI archive) throws IOException {
        var files = FileSystems.newFileSystem(archive, Map.of()); // no patch: can find it
        files.isOpen();
        return Files.size(Paths.get(archive));
    }

    public static class Workers {
        private final ExecutorService pool = Executors.newFixedThreadPool(2);

        public void give(String name) throws IOException {
            pool.execute(() -> System.out.println(name));
        }

        public void shutdown() throws InterruptedException {
            pool.shutdown();
            pool.awaitTermination(30, TimeUnit.MINUTES);
        }
    }

    public void withAWait(BufferedReader names) throws IOException, InterruptedException {
        Workers workers = new Workers(); // no patch: more than release
        workers.give(names.readLine());
        workers.shutdown();
    }
}
