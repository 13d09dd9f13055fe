package parcels.depot;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;

/** One conveyor. The depot opens a line for each shift and closes it at the end. */
public class SortingLine implements AutoCloseable {
    private final ExecutorService sorters = Executors.newFixedThreadPool(4);
    private final ScheduledExecutorService jamWatch = Executors.newScheduledThreadPool(1);
    private final Path journal;

    public SortingLine(Path journal) {
        this.journal = journal;
    }

    public void watchForJams(Runnable check) {
        jamWatch.scheduleAtFixedRate(check, 5, 5, java.util.concurrent.TimeUnit.SECONDS);
    }

    public void record(String parcel) throws IOException {
        try (Writer out = Files.newBufferedWriter(journal)) {
            out.write(parcel);
        }
    }

    @Override
    public void close() {
        sorters.shutdown();
    }
}
