package cabinet.api;

/** A setting that the lobby shows under its label. The codec is a range, real, bool, text or choice. */
public record Option<T>(String name, String label, Codec<T> codec, T defaultValue) {
    public Option {
        Arguments.nameAndCodec("option", name, codec);
        Arguments.given(label, "the label of the option \"" + name + "\"");
        Arguments.given(defaultValue, "the default of the option \"" + name + "\"");
    }

    public static <T> Option<T> of(String name, String label, Codec<T> codec, T defaultValue) {
        return new Option<>(name, label, codec, defaultValue);
    }
}
