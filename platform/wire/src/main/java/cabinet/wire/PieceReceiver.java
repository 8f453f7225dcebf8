package cabinet.wire;

import java.util.Optional;

/** Puts together what a {@link PieceSender} sends over one connection. */
public final class PieceReceiver {
    private static final int NONE = -1;
    private static final int MOST_GOT_BYTES = 7;

    /** Room for an index and a subject before the value. */
    private static final int MAX_BYTES = Messages.MAX_LARGE_BYTES + 16;

    private WireWriter got = new WireWriter();
    private int id = NONE;
    private int length;
    private boolean owesWord;

    /** Reads a piece, and keeps it if it is the next. With {@code apply} false it only checks. */
    public void read(WireReader in, boolean apply) {
        int ofId = in.u8();
        int ofLength = in.varint();
        int offset = in.varint();
        byte[] piece = in.bytes(in.varint());
        if (ofLength > MAX_BYTES || piece.length > ofLength - offset)
            throw new MalformedException("a piece is outside its value");
        if (!apply) return;
        if (ofId != id) {
            id = ofId;
            length = ofLength;
            got = new WireWriter();
        }
        int known = got.length() - offset;
        if (ofLength == length && known >= 0 && known < piece.length) got.bytes(piece, known, piece.length - known);
        owesWord = true;
    }

    /** Says how much has come, if a piece has since the last time and the packet has room. */
    public void writeTo(WireWriter packet, int maxBytes) {
        if (!owesWord || packet.length() + MOST_GOT_BYTES > maxBytes) return;
        Messages.platform(Messages.GOT, packet).u8(id).varint(got.length());
        owesWord = false;
    }

    /** Empty until all of it has come. */
    public Optional<WireReader> whole() {
        return id != NONE && got.length() == length
                ? Optional.of(new WireReader().over(got.array(), 0, length))
                : Optional.empty();
    }
}
