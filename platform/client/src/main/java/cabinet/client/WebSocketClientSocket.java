package cabinet.client;

import cabinet.wire.WireReader;
import cabinet.wire.WireWriter;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/** A WebSocket whose messages are handed to the loop one at a time. */
final class WebSocketClientSocket implements ClientSocket, WebSocket.Listener {
    private final ClientLoop loop;
    private final Receiver receiver;
    private final WireWriter message = new WireWriter();
    private final CompletableFuture<WebSocket> opened;

    /** Done when the socket can take the next message; the JDK allows one at a time. */
    private CompletableFuture<WebSocket> ready;

    private boolean open = true;

    WebSocketClientSocket(URI url, HttpClient http, ClientLoop loop, Receiver receiver) {
        this.loop = loop;
        this.receiver = receiver;
        this.opened = http.newWebSocketBuilder().buildAsync(url, this);
        this.ready = opened;
    }

    @Override
    public void send(byte[] bytes, int length) {
        if (!ready.isDone() || !isOpen()) return;
        ready = ready.join().sendBinary(ByteBuffer.wrap(Arrays.copyOf(bytes, length)), true);
    }

    @Override
    public boolean isOpen() {
        return open && !ready.isCompletedExceptionally();
    }

    @Override
    public void close() {
        open = false;
        var unused = opened.thenAccept(WebSocket::abort);
    }

    @Override
    public @Nullable CompletionStage<?> onBinary(WebSocket socket, ByteBuffer data, boolean last) {
        while (data.hasRemaining()) message.u8(data.get());
        if (!last) {
            socket.request(1);
            return null;
        }
        byte[] packet = message.toBytes();
        message.clear();
        loop.execute(() -> {
            if (open) receiver.receive(WireReader.of(packet));
            socket.request(1);
        });
        return null;
    }

    @Override
    public @Nullable CompletionStage<?> onClose(WebSocket socket, int status, String reason) {
        loop.execute(this::close);
        return null;
    }

    @Override
    public void onError(WebSocket socket, Throwable error) {
        loop.execute(this::close);
    }
}
