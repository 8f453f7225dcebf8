package cabinet.script.runner;

import java.io.IOException;
import java.util.List;

/** What a runner's process runs. */
public interface RunnerProgram {
    /** Such as "Node 20.18.1". */
    String name();

    List<String> command(RunnerLimits limits);

    /** Has the process write the stack of the script that it is running to standard error, and exit. */
    void demandStack(Process process) throws IOException;

    /** Whether a debugger may hold it still for any time. */
    default boolean isDebugged() {
        return false;
    }
}
