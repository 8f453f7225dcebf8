package cabinet.script;

import com.oracle.js.parser.ErrorManager;
import com.oracle.js.parser.Lexer;
import com.oracle.js.parser.Parser;
import com.oracle.js.parser.ParserException;
import com.oracle.js.parser.ScriptEnvironment;
import com.oracle.js.parser.Source;
import com.oracle.js.parser.ir.LiteralNode;
import com.oracle.js.parser.ir.Module.ExportEntry;
import com.oracle.js.parser.ir.Module.ModuleRequest;
import com.oracle.truffle.api.strings.TruffleString;
import com.oracle.truffle.regex.RegexLanguage;
import com.oracle.truffle.regex.RegexOptions;
import com.oracle.truffle.regex.RegexSource;
import com.oracle.truffle.regex.RegexSyntaxException;
import com.oracle.truffle.regex.flavor.js.JSRegexValidator;
import com.oracle.truffle.regex.tregex.buffer.CompilationBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What an ES module imports and exports, by GraalJS's parser. None of its code runs.
 *
 * @param exports the names that it exports itself, without those of {@code export *}
 */
public record ParsedModule(List<Import> imports, Set<String> exports) {
    /**
     * All that the module takes from one specifier, by importing or by exporting again.
     *
     * @param type as in {@code with { type: "json" }}
     * @param exportsAll whether there is an {@code export * from} it
     */
    public record Import(
            String specifier, int line, @Nullable String type, Set<String> names, boolean exportsAll) {}

    private record Request(String specifier, @Nullable String type) {
        static Request of(TruffleString specifier, Map<TruffleString, TruffleString> attributes) {
            String type = attributes.entrySet().stream()
                    .filter(attribute -> attribute.getKey().toString().equals("type"))
                    .map(attribute -> attribute.getValue().toString())
                    .findFirst()
                    .orElse(null);
            return new Request(specifier.toString(), type);
        }

        static Request of(ModuleRequest request) {
            return of(request.specifier(), request.attributes());
        }
    }

    /** Browsers have {@code using} declarations and this parser has not. To a parser they are as good as a const. */
    private static final Pattern USING = Pattern.compile(
            "(?<![\\w$.#])(await[ \\t]++)?using(?=[ \\t]++(?!(in|instanceof|as|from|extends)\\b)[^\\s=,;()]++\\s*+(=|of\\b))");

    /** Throws a {@link ScriptException} that names the file and the line. */
    public static ParsedModule of(String file, String text) {
        try {
            return parse(file, text);
        } catch (ParserException mayBeAUsing) {
            try {
                return parse(file, USING.matcher(text).replaceAll("const"));
            } catch (ParserException e) {
                throw new ScriptException(
                        "%s:%d: SyntaxError: %s".formatted(file, e.getLineNumber(), e.getRawMessage()));
            }
        }
    }

    private static ParsedModule parse(String file, String text) {
        Source source = Source.sourceFor(file, text);
        var module = new StrictParser(source).parseModule(file).getModule();

        Map<Request, Set<String>> taken = new HashMap<>();
        Set<Request> exportedWhole = new HashSet<>();
        Set<String> exports = new HashSet<>();
        module.getImportEntries().forEach(entry -> take(entry.getModuleRequest(), entry.getImportName(), taken));
        for (ExportEntry entry : module.getLocalExportEntries()) {
            exports.add(entry.getExportName().toString());
        }
        for (ExportEntry entry : module.getIndirectExportEntries()) {
            exports.add(entry.getExportName().toString());
            take(entry.getModuleRequest(), entry.getImportName(), taken);
        }
        module.getStarExportEntries().forEach(entry -> exportedWhole.add(Request.of(entry.getModuleRequest())));

        Map<Request, LiteralNode<TruffleString>> written = new LinkedHashMap<>();
        for (var node : module.getImports()) {
            written.putIfAbsent(
                    Request.of(node.getModuleSpecifier().getValue(), node.getAttributes()), node.getModuleSpecifier());
        }
        for (var node : module.getExports()) {
            if (node.getModuleSpecifier() == null) continue;
            written.putIfAbsent(
                    Request.of(node.getModuleSpecifier().getValue(), node.getAttributes()), node.getModuleSpecifier());
        }
        List<Import> imports = new ArrayList<>();
        written.forEach((request, literal) -> imports.add(new Import(
                request.specifier,
                source.getLine(literal.getStart()),
                request.type,
                taken.getOrDefault(request, Set.of()),
                exportedWhole.contains(request))));
        return new ParsedModule(imports, exports);
    }

    private static void take(ModuleRequest from, TruffleString name, Map<Request, Set<String>> taken) {
        if (name.equals(com.oracle.js.parser.ir.Module.STAR_NAME)
                || name.equals(com.oracle.js.parser.ir.Module.SOURCE_IMPORT_NAME)) return;
        taken.computeIfAbsent(Request.of(from), first -> new TreeSet<>()).add(name.toString());
    }

    /** By itself the parser does not look inside a regular expression, and a browser does. */
    private static final class StrictParser extends Parser {
        StrictParser(Source source) {
            super(newestSyntax(), source, new ErrorManager.ThrowErrorManager());
        }

        @Override
        protected void validateLexerToken(Lexer.LexerToken literal) {
            if (!(literal instanceof Lexer.RegexToken regex)) return;
            var written = com.oracle.truffle.api.source.Source.newBuilder(RegexLanguage.ID, regex.toString(), "regex")
                    .build();
            var text = new RegexSource(regex.getExpression(), regex.getOptions(), RegexOptions.DEFAULT, written);
            try {
                new JSRegexValidator(new RegexLanguage(), text, new CompilationBuffer(text.getEncoding())).validate();
            } catch (RegexSyntaxException e) {
                throw error("Invalid regular expression: " + e.getMessage());
            }
        }
    }

    private static ScriptEnvironment newestSyntax() {
        ScriptEnvironment.Builder syntax = ScriptEnvironment.builder()
                .ecmaScriptVersion(ScriptEnvironment.ES_STAGING)
                .syntaxExtensions(false)
                .strict(true)
                .shebang(true)
                .allowBigInt(true)
                .classFields(true)
                .privateFieldsIn(true)
                .topLevelAwait(true)
                .importAttributes(true);
        syntax.sourcePhaseImports(true);
        return syntax.build();
    }
}
