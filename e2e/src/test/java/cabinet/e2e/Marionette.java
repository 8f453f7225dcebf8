package cabinet.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.openqa.selenium.json.Json;
import org.openqa.selenium.remote.Command;
import org.openqa.selenium.remote.CommandExecutor;
import org.openqa.selenium.remote.DriverCommand;
import org.openqa.selenium.remote.ErrorCodec;
import org.openqa.selenium.remote.Response;
import org.openqa.selenium.remote.SessionId;

/**
 * Hands Selenium's commands to Firefox in its own protocol, since Debian has no geckodriver. That protocol is WebDriver
 * under other names, with each message framed as {@code LENGTH:JSON}.
 */
final class Marionette implements CommandExecutor {
    private static final Json JSON = new Json();
    private static final Map<String, String> NAMES = Map.ofEntries(
            Map.entry(DriverCommand.NEW_SESSION, "WebDriver:NewSession"),
            Map.entry(DriverCommand.QUIT, "Marionette:Quit"),
            Map.entry(DriverCommand.GET, "WebDriver:Navigate"),
            Map.entry(DriverCommand.GET_CURRENT_URL, "WebDriver:GetCurrentURL"),
            Map.entry(DriverCommand.REFRESH, "WebDriver:Refresh"),
            Map.entry(DriverCommand.EXECUTE_SCRIPT, "WebDriver:ExecuteScript"),
            Map.entry(DriverCommand.EXECUTE_ASYNC_SCRIPT, "WebDriver:ExecuteAsyncScript"),
            Map.entry(DriverCommand.FIND_ELEMENT, "WebDriver:FindElement"),
            Map.entry(DriverCommand.FIND_ELEMENTS, "WebDriver:FindElements"),
            Map.entry(DriverCommand.CLICK_ELEMENT, "WebDriver:ElementClick"),
            Map.entry(DriverCommand.CLEAR_ELEMENT, "WebDriver:ElementClear"),
            Map.entry(DriverCommand.SEND_KEYS_TO_ELEMENT, "WebDriver:ElementSendKeys"),
            Map.entry(DriverCommand.GET_ELEMENT_DOM_PROPERTY, "WebDriver:GetElementProperty"),
            Map.entry(DriverCommand.ACTIONS, "WebDriver:PerformActions"),
            Map.entry(DriverCommand.SWITCH_TO_FRAME, "WebDriver:SwitchToFrame"),
            Map.entry(DriverCommand.SWITCH_TO_PARENT_FRAME, "WebDriver:SwitchToParentFrame"),
            Map.entry(DriverCommand.SWITCH_TO_NEW_WINDOW, "WebDriver:NewWindow"),
            Map.entry(DriverCommand.SWITCH_TO_WINDOW, "WebDriver:SwitchToWindow"),
            Map.entry(DriverCommand.GET_CURRENT_WINDOW_HANDLE, "WebDriver:GetWindowHandle"),
            Map.entry(DriverCommand.CLOSE, "WebDriver:CloseWindow"),
            Map.entry(DriverCommand.SET_CURRENT_WINDOW_SIZE, "WebDriver:SetWindowRect"),
            Map.entry(DriverCommand.ACCEPT_ALERT, "WebDriver:AcceptAlert"),
            Map.entry(DriverCommand.GET_ALERT_TEXT, "WebDriver:GetAlertText"),
            Map.entry(DriverCommand.SCREENSHOT, "WebDriver:TakeScreenshot"));

    private final Socket socket;
    private int lastId;

    Marionette(int port) throws IOException {
        socket = new Socket(InetAddress.getLoopbackAddress(), port);
        // Firefox speaks first.
        read();
    }

    @Override
    public Response execute(Command command) throws IOException {
        String name = Objects.requireNonNull(NAMES.get(command.getName()), command.getName());
        byte[] json =
                JSON.toJson(List.of(0, ++lastId, name, parameters(command))).getBytes(UTF_8);
        socket.getOutputStream().write((json.length + ":").getBytes(UTF_8));
        socket.getOutputStream().write(json);
        List<?> reply = JSON.toType(read(), List.class);
        if (reply.get(2) != null) throw ErrorCodec.createDefault().decode(Map.of("value", reply.get(2)));
        if (command.getName().equals(DriverCommand.QUIT)) socket.close();

        Object result = reply.get(3);
        var response = new Response(new SessionId("firefox"));
        response.setState("success");
        response.setValue(result instanceof Map<?, ?> map && map.containsKey("value") ? map.get("value") : result);
        return response;
    }

    private static Map<String, ?> parameters(Command command) {
        Map<String, ?> given = command.getParameters();
        return switch (command.getName()) {
            case DriverCommand.NEW_SESSION -> Map.of("unhandledPromptBehavior", "ignore");
            case DriverCommand.SCREENSHOT -> Map.of("full", false);
            case DriverCommand.SEND_KEYS_TO_ELEMENT ->
                Map.of("id", given.get("id"), "text", String.join("", (CharSequence[]) given.get("value")));
            default -> given;
        };
    }

    private String read() throws IOException {
        InputStream in = socket.getInputStream();
        int length = 0;
        for (int digit = in.read(); digit != ':'; digit = in.read()) {
            if (digit < 0) throw new IOException("Firefox hung up");
            length = length * 10 + digit - '0';
        }
        return new String(in.readNBytes(length), UTF_8);
    }
}
