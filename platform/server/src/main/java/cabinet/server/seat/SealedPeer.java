package cabinet.server.seat;

import cabinet.wire.Protocol;
import cabinet.wire.Seal;

/** A UDP address that has shown itself to hold a seat's key, and is sent nothing but under it. */
public record SealedPeer(Peer address, Seal seal) implements Peer {
    @Override
    public Protocol protocol() {
        return Protocol.SEALED_UDP;
    }

    @Override
    public long endpoint() {
        return address.endpoint();
    }

    @Override
    public void reply(byte[] packet) {
        address.reply(seal.seal(packet));
    }

    @Override
    public void hangUp(byte[] packet) {
        address.hangUp(seal.seal(packet));
    }

    @Override
    public boolean isOpen() {
        return address.isOpen();
    }

    @Override
    public boolean isReady() {
        return address.isReady();
    }
}
