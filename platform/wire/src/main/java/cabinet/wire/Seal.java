package cabinet.wire;

import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.HexFormat;
import javax.crypto.AEADBadTagException;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/**
 * One end of a connection in protocol 3. It puts packets under AES-GCM, and opens each of the other end's at most once.
 * Any thread may call.
 */
public final class Seal {
    public static final int KEY_BYTES = 16;
    public static final int REFUSED = -1;

    private static final int NUMBER_BYTES = 6;
    private static final int TAG_BYTES = 16;
    public static final int OVERHEAD_BYTES = NUMBER_BYTES + TAG_BYTES;

    private static final int NONCE_BYTES = 12;
    private static final long NUMBERS = 1L << (Byte.SIZE * NUMBER_BYTES);

    /** Who seals a packet. */
    public enum End {
        CLIENT(Integer.BYTES),
        HOST(0);

        /** A client's packet begins with its user ID, by which the host finds the key. */
        private final int clearBytes;

        End(int clearBytes) {
            this.clearBytes = clearBytes;
        }
    }

    private final End own;
    private final End other;
    private final int userId;
    private final SecretKeySpec key;
    private final Cipher cipher;
    private final ByteBuffer nonce = ByteBuffer.allocate(NONCE_BYTES);
    private final ReplayWindow opened = new ReplayWindow();
    private long nextNumber;

    /** Numbers begin at random, so that a program which uses a key twice still does not use a nonce twice. */
    public Seal(End own, int userId, byte[] key) {
        this(own, userId, key, new SecureRandom().nextLong(NUMBERS / 2));
    }

    /** For tests. */
    public Seal(End own, int userId, byte[] key, long firstNumber) {
        this.own = own;
        this.other = own == End.CLIENT ? End.HOST : End.CLIENT;
        this.userId = userId;
        this.key = new SecretKeySpec(key, "AES");
        this.nextNumber = firstNumber;
        try {
            cipher = Cipher.getInstance("AES/GCM/NoPadding");
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    public static Seal forClient(Admission admission) {
        String key = admission.key();
        if (key == null) throw new IllegalArgumentException("an admission for protocol 3 needs its key");
        return new Seal(End.CLIENT, admission.userId(), HexFormat.of().parseHex(key));
    }

    /** Writes the sealed packet to the start of {@code out}, and returns its length. */
    public synchronized int seal(byte[] packet, int offset, int length, byte[] out) {
        long number = nextNumber++;
        int clear = own.clearBytes;
        ByteBuffer.wrap(out)
                .put(packet, offset, clear)
                .putShort((short) (number >> Integer.SIZE))
                .putInt((int) number);
        try {
            cipher.init(Cipher.ENCRYPT_MODE, key, nonce(own, number));
            cipher.doFinal(packet, offset + clear, length - clear, out, clear + NUMBER_BYTES);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
        return length + OVERHEAD_BYTES;
    }

    public byte[] seal(byte[] packet) {
        byte[] sealed = new byte[packet.length + OVERHEAD_BYTES];
        seal(packet, 0, packet.length, sealed);
        return sealed;
    }

    /** Writes the packet to the start of {@code out} and returns its length, or {@link #REFUSED} for a forgery or a replay. */
    public synchronized int open(byte[] sealed, int length, byte[] out) {
        int clear = other.clearBytes;
        if (length <= clear + OVERHEAD_BYTES || length > Packets.MAX_BYTES) return REFUSED;
        ByteBuffer head = ByteBuffer.wrap(sealed);
        if (clear > 0 && head.getInt() != userId) return REFUSED;
        long number = head.getLong() >>> (Long.SIZE - Byte.SIZE * NUMBER_BYTES);
        if (!opened.admits(number)) return REFUSED;
        int body = clear + NUMBER_BYTES;
        try {
            cipher.init(Cipher.DECRYPT_MODE, key, nonce(other, number));
            cipher.doFinal(sealed, body, length - body, out, clear);
        } catch (AEADBadTagException forged) {
            return REFUSED;
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
        opened.add(number);
        System.arraycopy(sealed, 0, out, 0, clear);
        return length - OVERHEAD_BYTES;
    }

    private GCMParameterSpec nonce(End sender, long number) {
        nonce.putInt(0, userId).putLong(Integer.BYTES, (sender == End.HOST ? NUMBERS : 0) + number);
        return new GCMParameterSpec(Byte.SIZE * TAG_BYTES, nonce.array());
    }
}
