package cabinet.server.ratings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import cabinet.server.json.Json;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class WengLinTest {
    @Test
    void duelsDrawsTeamsAndNinetyNinePlacesAgreeWithOpenskill() throws IOException {
        List<JsonNode> matches = Json.MAPPER
                .readerFor(JsonNode.class)
                .<JsonNode>readValues(getClass().getResourceAsStream("/ratings.jsonl"))
                .readAll();
        assertThat(matches).hasSize(8);
        for (JsonNode match : matches) {
            int sides = match.get("places").size();
            WengLin model = new WengLin(IntStream.range(0, sides)
                    .mapToObj(i -> new WengLin.Side(
                            ratings(match.get("before").get(i)),
                            match.get("places").get(i).asInt()))
                    .toList());
            for (int side = 0; side < sides; side++) {
                List<Rating> expected = ratings(match.get("after").get(side));
                for (int i = 0; i < expected.size(); i++) {
                    assertThat(model.after(side).get(i).mu())
                            .as("%s", match.get("places"))
                            .isCloseTo(expected.get(i).mu(), within(1e-8));
                    assertThat(model.after(side).get(i).sigma())
                            .isCloseTo(expected.get(i).sigma(), within(1e-8));
                }
            }
        }
    }

    private static List<Rating> ratings(JsonNode side) {
        return side.valueStream()
                .map(pair -> new Rating(pair.get(0).asDouble(), pair.get(1).asDouble(), 0))
                .toList();
    }
}
