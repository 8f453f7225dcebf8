package cabinet.api;

import static cabinet.api.Arguments.given;
import static cabinet.api.Arguments.require;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Codecs as the data that the platform reads. Games make them through {@link Codec}. */
public sealed interface Shape<T> extends Codec<T> {
    record Range(int min, int max) implements Shape<Integer> {
        public Range {
            require(min <= max, "a range cannot run from " + min + " down to " + max);
        }
    }

    record Real(double min, double max) implements Shape<Double> {
        public Real {
            require(
                    min <= max && Float.isFinite((float) min) && Float.isFinite((float) max),
                    "a real needs finite bounds in rising order, not " + min + " and " + max);
        }
    }

    record Bool() implements Shape<Boolean> {}

    record Text(int maxBytes) implements Shape<String> {
        public Text {
            require(maxBytes >= 1 && maxBytes <= 65_535, "a text holds 1 to 65535 bytes, not " + maxBytes);
        }
    }

    record Choice<T>(List<String> names, List<T> values) implements Shape<T> {
        public Choice {
            require(!names.isEmpty() && names.size() <= 256, "a choice has 1 to 256 values, not " + names.size());
            require(Set.copyOf(names).size() == values.size(), "a choice needs a different name for each value");
        }
    }

    record Maybe<T>(Codec<T> value) implements Shape<Optional<T>> {
        public Maybe {
            given(value, "the codec of an optional's value");
        }
    }

    record Many<T>(int maxSize, Codec<T> element) implements Shape<List<T>> {
        public Many {
            given(element, "the codec of a list's elements");
            require(maxSize >= 1 && maxSize <= 65_535, "a list holds 1 to 65535 elements, not " + maxSize);
        }
    }

    record Reference<T extends Entity>(Class<T> type) implements Shape<T> {}

    record Cells(int width, int height, int max) implements Shape<Grid> {
        public Cells {
            require(
                    width >= 1 && height >= 1 && (long) width * height <= 65_536,
                    "a grid has 1 to 65536 cells, not " + width + " by " + height);
            require(max >= 0 && max <= 65_535, "a grid's cells go up to 65535, not " + max);
        }
    }

    /** Named fields, and how to build the value from theirs. */
    record Struct<T>(List<Field<T>> fields, Function<Object[], T> build) implements Shape<T> {}

    record Field<T>(String name, Codec<?> codec, Function<T, ?> getter) {}

    record Mapped<W, T>(Codec<W> sentAs, Function<W, T> decode, Function<T, W> encode) implements Shape<T> {
        public Mapped {
            given(decode, "the function that decodes a mapped value");
            given(encode, "the function that encodes a mapped value");
        }
    }
}
