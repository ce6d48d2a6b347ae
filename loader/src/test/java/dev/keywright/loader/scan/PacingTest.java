package dev.keywright.loader.scan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keywright.core.cql.CqlType;
import dev.keywright.core.ring.Partitioner;
import dev.keywright.core.ring.Token;
import dev.keywright.core.ring.TokenRange;
import dev.keywright.core.schema.Column;
import dev.keywright.core.schema.Table;
import dev.keywright.core.schema.TableName;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PacingTest {
  @Test
  void should_halve_the_requests_in_flight_and_win_them_back() {
    var pace = new Pace(8);
    pace.slowDown();
    pace.slowDown();
    assertThat(pace.allowed()).isEqualTo(2);

    for (int i = 0; i < 1000; i++) {
      pace.answered();
    }
    assertThat(pace.allowed()).isEqualTo(8);
  }

  @Test
  void should_fit_a_page_to_the_size_of_the_rows() {
    var size = new PageSize();
    for (int i = 0; i < 5; i++) {
      size.received(size.rows(), size.rows() * 100);
    }
    assertThat(size.rows()).isEqualTo(PageSize.MOST_ROWS);

    size.received(10, 10 << 20);
    assertThat(size.rows()).isEqualTo(2);
  }

  @Test
  void should_never_write_the_minimum_token_as_a_bound() {
    var key = List.of(new Column("k", CqlType.Native.INT));
    var table = new Table(new TableName("a", "b"), key, List.of(), List.of(), List.of(), Map.of());
    var query = new RangeQuery(table, Partitioner.MURMUR3, List.of());
    var top = new TokenRange(new Token.Murmur3(7), Partitioner.MURMUR3.minimum());

    assertThat(query.rows(top, 1).getQuery()).isEqualTo("SELECT k FROM a.b WHERE token(k) > 7");
    assertThat(query.rows(Partitioner.MURMUR3.wholeRing(), 1).getQuery())
        .isEqualTo("SELECT k FROM a.b");
  }
}
