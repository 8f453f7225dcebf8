package cabinet.server.routes;

import cabinet.server.http.Problem;
import com.google.zxing.WriterException;
import com.google.zxing.qrcode.decoder.ErrorCorrectionLevel;
import com.google.zxing.qrcode.encoder.ByteMatrix;
import com.google.zxing.qrcode.encoder.Encoder;

/** Draws a link as a QR code. */
final class QrCodes {
    /** The blank modules that scanners need on each side. */
    private static final int MARGIN = 4;

    private QrCodes() {}

    static String svg(String link) {
        ByteMatrix modules;
        try {
            modules = Encoder.encode(link, ErrorCorrectionLevel.M).getMatrix();
        } catch (WriterException e) {
            throw Problem.badRequest("the room's link is too long for a QR code");
        }
        StringBuilder squares = new StringBuilder();
        for (int y = 0; y < modules.getHeight(); y++) {
            for (int x = 0; x < modules.getWidth(); x++) {
                if (modules.get(x, y) == 1) squares.append("M" + (MARGIN + x) + " " + (MARGIN + y) + "h1v1h-1z");
            }
        }
        return """
                <svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %1$s %1$s" shape-rendering="crispEdges">\
                <path fill="#fff" d="M0 0h%1$sv%1$sH0z"/><path d="%2$s"/></svg>""".formatted(modules.getWidth() + 2 * MARGIN, squares);
    }
}
