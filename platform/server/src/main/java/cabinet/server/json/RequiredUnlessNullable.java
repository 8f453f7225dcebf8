package cabinet.server.json;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.databind.introspect.Annotated;
import com.fasterxml.jackson.databind.introspect.AnnotatedMember;
import com.fasterxml.jackson.databind.introspect.JacksonAnnotationIntrospector;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Has Jackson refuse a null or a missing value for each component of a record that is not marked {@link Nullable}. */
public final class RequiredUnlessNullable extends JacksonAnnotationIntrospector {
    private static final long serialVersionUID = 1;

    @Override
    public JsonSetter.Value findSetterInfo(Annotated member) {
        if (!(member instanceof AnnotatedMember part)
                || !part.getDeclaringClass().isRecord()) return super.findSetterInfo(member);
        boolean required = Stream.of(part.getDeclaringClass().getRecordComponents())
                .anyMatch(component -> component.getName().equals(part.getName())
                        && !component.getAnnotatedType().isAnnotationPresent(Nullable.class));
        return required ? JsonSetter.Value.construct(Nulls.FAIL, Nulls.FAIL) : super.findSetterInfo(member);
    }
}
