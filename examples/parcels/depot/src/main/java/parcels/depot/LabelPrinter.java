package parcels.depot;

import java.io.IOException;
import java.io.OutputStream;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;

/** Sends rendered labels to a network printer. */
public class LabelPrinter {
    private final InetSocketAddress address;

    public LabelPrinter(InetSocketAddress address) {
        this.address = address;
    }

    public void print(Path label) throws IOException {
        try (Socket printer = connect()) {
            OutputStream out = printer.getOutputStream();
            Files.copy(label, out);
        }
    }

    private Socket connect() throws IOException {
        Socket socket = new Socket();
        socket.connect(address, 2_000);
        return socket;
    }
}
