package cabinet.wire;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

class SealTest {
    private static final int USER_ID = UserId.of(Protocol.SEALED_UDP, 3, 5);
    private static final byte[] KEY = new byte[Seal.KEY_BYTES];
    private static final byte[] GOODBYE = Packets.goodbye(USER_ID, 7);

    private final Seal client = new Seal(Seal.End.CLIENT, USER_ID, KEY, 0);
    private final Seal host = new Seal(Seal.End.HOST, USER_ID, KEY, 0);
    private final byte[] out = new byte[Packets.MAX_BYTES];

    @Test
    void aPacketWithAnyBitChangedOrAnyEndCutOffIsRefusedAndCostsTheRealOneNothing() {
        byte[] sealed = client.seal(GOODBYE);
        for (int bit = 0; bit < Byte.SIZE * sealed.length; bit++) {
            byte[] forged = sealed.clone();
            forged[bit / Byte.SIZE] ^= (byte) (1 << (bit % Byte.SIZE));
            assertThat(opens(forged)).isFalse();
            assertThat(opens(Arrays.copyOf(sealed, bit / Byte.SIZE))).isFalse();
        }

        assertThat(Arrays.copyOf(out, host.open(sealed, sealed.length, out))).isEqualTo(GOODBYE);
    }

    @Test
    void anEndDoesNotOpenItsOwnPacket() {
        byte[] sealed = client.seal(GOODBYE);
        byte[] reflected = Arrays.copyOfRange(sealed, Integer.BYTES, sealed.length);

        assertThat(client.open(reflected, reflected.length, out)).isEqualTo(Seal.REFUSED);
    }

    @Test
    void eachPacketOpensOnceHoweverItIsShuffledAndRepeatedUnless64LaterOnesHaveBeenSent() {
        Random random = new Random(1);
        List<byte[]> sent = new ArrayList<>();
        List<Integer> arrivals = new ArrayList<>();
        for (int number = 0; number < 3000; number++) {
            sent.add(client.seal(GOODBYE));
            if (number / 100 % 7 != 3) arrivals.addAll(Collections.nCopies(random.nextInt(3), number));
        }
        for (int from = 0; from < arrivals.size(); from += 90)
            Collections.shuffle(arrivals.subList(from, Math.min(from + 90, arrivals.size())), random);

        Set<Integer> opened = new HashSet<>();
        int newest = 0;
        for (int number : arrivals) {
            assertThat(opens(sent.get(number))).isEqualTo(newest - number < 64 && opened.add(number));
            newest = Math.max(newest, number);
        }
    }

    @Test
    void numbersGoOnWhereSixteenAndThirtyTwoBitsWouldWrap() {
        Seal sender = new Seal(Seal.End.CLIENT, USER_ID, KEY, (1L << 32) - 2);
        for (int i = 0; i < 4; i++) assertThat(opens(sender.seal(GOODBYE))).isTrue();

        assertThat(opens(client.seal(GOODBYE))).isFalse();
    }

    private boolean opens(byte[] sealed) {
        return host.open(sealed, sealed.length, out) != Seal.REFUSED;
    }
}
