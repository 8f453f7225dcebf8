package cabinet.script;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import cabinet.engine.rules.RemoteRules;
import cabinet.script.frame.FrameJson;
import cabinet.script.frame.Opening;
import cabinet.script.mirror.Declarations;
import cabinet.script.mirror.ScriptWorld;
import cabinet.script.runner.Realm;
import cabinet.script.runner.RealmFailure;
import cabinet.script.runner.RunnerPool;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** One run of a script, good for one match. It joins the match's realm to the engine, and answers the realm's questions. */
final class ScriptRun implements Realm.Listener {
    private final Modules modules;
    private final ScriptStacks stacks;
    private final RemoteRules rules;
    private final ScriptWorld world;
    private final Declarations declarations;
    private final ScriptLog log;
    private final Realm realm;

    ScriptRun(Modules modules, ScriptStacks stacks, RemoteRules rules, RunnerPool pool, String engine) {
        this.modules = modules;
        this.stacks = stacks;
        this.rules = rules;
        this.world = new ScriptWorld(engine, this::run);
        this.declarations = new Declarations(rules, world);
        this.log = new ScriptLog(stacks);
        this.realm = pool.reserve(modules.id(), this, rules.remoteTime());
    }

    void define(String entry) {
        rules.uses(realm);
        rules.playsIn(world);
        try {
            realm.open(new Opening(modules.id(), stacks.base(), entry, Long.toString(rules.seed())));
        } catch (RealmFailure failure) {
            // An engine says little of a module that does not load, and each says it otherwise.
            boolean ran = !stacks.framesOf(failure.stack()).isEmpty()
                    && !String.valueOf(failure.getMessage()).startsWith("SyntaxError");
            if (!ran) ImportCheck.check(modules, entry);
            throw explained(failure);
        }
    }

    @Override
    public String answer(String question) {
        try {
            List<JsonNode> parts =
                    FrameJson.MAPPER.readTree(question).valueStream().toList();
            return FrameJson.write(Map.of(
                    "answer", answer(parts.get(0).asText(), parts.get(1).asText(), parts.subList(2, parts.size()))));
        } catch (JsonProcessingException | RuntimeException e) {
            return FrameJson.write(Map.of("refusal", Objects.toString(e.getMessage(), e.toString())));
        }
    }

    @Override
    public void log(String line) {
        if (!world.isRerun()) log.write(line);
    }

    private String answer(String kind, String name, List<JsonNode> details) {
        return switch (kind) {
            case "module" -> modules.source(name);
            case "file" -> new String(rules.file(name), ISO_8859_1);
            case "text" -> rules.text(name);
            default -> {
                declarations.declare(name, details);
                yield "";
            }
        };
    }

    private Realm.Reply run(ByteBuffer request) {
        try {
            return realm.run(request);
        } catch (RealmFailure failure) {
            throw explained(failure);
        }
    }

    private ScriptException explained(RealmFailure failure) {
        return new ScriptException(
                String.valueOf(failure.getMessage()),
                stacks.framesOf(failure.stack()).toArray(StackTraceElement[]::new));
    }
}
