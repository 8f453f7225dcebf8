package cabinet.server.seat;

/** Hears of each change to a table that must outlive the host. It is called under the table's lock, and must not block. */
public interface SeatLog {
    /** A seat is new, or has changed. */
    void held(SavedSeat seat);

    void vacated(int serial);
}
