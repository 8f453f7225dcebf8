package cabinet.server.json;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.databind.introspect.Annotated;
import com.fasterxml.jackson.databind.introspect.AnnotatedParameter;
import com.fasterxml.jackson.databind.introspect.JacksonAnnotationIntrospector;
import org.jspecify.annotations.Nullable;

/** Has Jackson refuse a null or a missing value for each component of a record that is not marked {@link Nullable}. A missing flag is false. */
public final class RequiredUnlessNullable extends JacksonAnnotationIntrospector {
    private static final long serialVersionUID = 1;

    @Override
    public JsonSetter.Value findSetterInfo(Annotated member) {
        boolean required = member instanceof AnnotatedParameter part
                && part.getRawType() != boolean.class
                && part.getDeclaringClass().isRecord()
                && !part.getDeclaringClass()
                        .getRecordComponents()[part.getIndex()]
                        .getAnnotatedType()
                        .isAnnotationPresent(Nullable.class);
        return required ? JsonSetter.Value.construct(Nulls.FAIL, Nulls.FAIL) : super.findSetterInfo(member);
    }
}
