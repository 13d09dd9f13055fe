import java.io.*;
import java.nio.channels.FileChannel;

// A near miss: `shutdown` never reads `file`, but closing the channel closes it.
class Checkpoint {
    private final RandomAccessFile file;
    private final FileChannel channel;

    Checkpoint(File path) throws IOException {
        this.file = new RandomAccessFile(path, "rw"); // expect: none
        this.channel = this.file.getChannel();
    }

    public void shutdown() throws IOException { channel.close(); }
}
