import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.FileInputStream;
import java.io.FileReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.StringReader;
import java.net.URL;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.GZIPInputStream;

public class Awkward {
    public void needsAnImport(URL address, Properties settings) throws IOException {
        settings.load(address.openStream());
    }

    public int inATry(String name) {
        try {
            FileInputStream in = new FileInputStream(name);
            return in.read();
        } catch (IOException e) {
            return -1;
        }
    }

    public int declaredEarlier(String name) throws IOException {
        FileReader reader = null;
        System.out.println(name);
        reader = new FileReader(name);
        return reader.read();
    }

    public int eitherOne(String name, String text) throws IOException {
        Reader reader;
        if (text == null) {
            reader = new FileReader(name);
        } else {
            reader = new StringReader(text);
        }
        return reader.read();
    }

    public void withNoBraces(String name, Properties settings) throws IOException {
        if (name != null)
            settings.load(new FileInputStream(name));
        else
            settings.clear();
    }

    public int inACase(int kind, String name) throws IOException {
        switch (kind) {
            case 1:
                return new FileInputStream(name).read();
            default:
                return 0;
        }
    }

    public int lostIfItIsNoGzip(String name) throws IOException {
        try (GZIPInputStream in = new GZIPInputStream(new FileInputStream(name))) {
            return in.read();
        }
    }

    public String readByAHelper(String name) throws IOException {
        FileInputStream in = new FileInputStream(name);
        return firstLine(new BufferedReader(new InputStreamReader(in)));
    }

    private static String firstLine(BufferedReader lines) throws IOException {
        return lines.readLine();
    }

    public byte[] notCloseable(byte[] data) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (DeflaterOutputStream out = new DeflaterOutputStream(packed, new Deflater(9))) {
            out.write(data);
        }
        return packed.toByteArray();
    }

    public long resultUsedLater(String name) throws IOException {
        BufferedReader in = new BufferedReader(new FileReader(name));
        String line = in.readLine();
        in.close();
        System.out.println(line);
        return Long.parseLong(line);
    }

    public int tryStartsTooLate(String name) throws IOException {
        FileInputStream in = new FileInputStream(name);
        in.skip(4);
        try {
            return in.read();
        } finally {
            // Close it in any case.
            in.close();
        }
    }

    public void twins(Properties settings, Properties defaults) throws IOException {
        settings.load(new FileInputStream("settings"));
        defaults.load(new FileInputStream("defaults"));
    }

    public void whereCloseMustNotThrow(Properties settings) {
        java.io.InputStream in = Awkward.class.getResourceAsStream("defaults");
        try {
            settings.load(in);
        } catch (IOException e) {
            settings.clear();
        }
    }

    public void poolOfItsOwn(List<Runnable> jobs) {
        ExecutorService pool = Executors.newFixedThreadPool(2);
        for (Runnable job : jobs) {
            pool.submit(job);
        }
    }
}
