import java.io.*;
import java.util.*;

class Bundles {
    static class Bundle implements Closeable {
        private final InputStream[] parts;

        Bundle(InputStream... parts) {
            this.parts = parts;
        }

        public void close() throws IOException {
            for (InputStream part : parts) part.close();
        }
    }

    Bundle bundled(File file) throws IOException {
        List<InputStream> parts = new ArrayList<>();
        parts.add(new FileInputStream(file)); // expect: non-issue handed-over
        return new Bundle(parts.toArray(new InputStream[0]));
    }

    void byReflection(File file, Object target, java.lang.reflect.Method setter) throws Exception {
        setter.invoke(target, new FileInputStream(file)); // expect: undecided
    }

    Object builtByReflection(File file, java.lang.reflect.Constructor<?> maker) throws Exception {
        return maker.newInstance(file, new FileInputStream(file)); // expect: undecided
    }
}
