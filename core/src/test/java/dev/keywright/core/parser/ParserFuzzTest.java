package dev.keywright.core.parser;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keywright.core.schema.Ddl;
import dev.keywright.core.schema.Schema;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Tag;

@Tag("fuzz")
class ParserFuzzTest {
  private static final String MORE =
      """
      ;
      USE ks; CREATE KEYSPACE ks WITH replication = { 'class' : 'X' , 'dc' : 3 } ;
      CREATE TABLE b ( k int , c int , v int , PRIMARY KEY ( k , c ) ) ;
      CREATE MATERIALIZED VIEW v AS SELECT * FROM b WHERE v IS NOT NULL PRIMARY KEY ( v , k , c ) ;
      CREATE CUSTOM INDEX i ON b ( v ) USING 'sai' ; CREATE TABLE c LIKE b ;
      ALTER TABLE b ADD w text MASKED WITH mask_inner ( 1 , 2 ) ; ALTER TABLE b RENAME c TO d ;
      ALTER TYPE u0 ALTER a TYPE blob ; DROP INDEX i ; DROP TYPE u0 ; DROP KEYSPACE other ;
      """;
  private static final List<String> SPLINTERS =
      List.of("'", "\"", "$$", "/*", "(", ")", "<", "{", ";", "\n", "\0", "😀", "${", "cqlsh:a>");

  @Property(tries = 1500, seed = "3")
  void should_survive_damaged_scripts_and_write_back_what_it_read(@ForAll long seed) {
    var random = new Random(seed);
    String script = String.join(" ;\n", new Scripts(seed, "ks", "0").statements()) + MORE;
    List<String> words = new ArrayList<>(Arrays.asList(script.split(" ", -1)));
    for (int damage = random.nextInt(5); damage > 0; damage--) {
      int at = random.nextInt(words.size());
      switch (random.nextInt(3)) {
        case 0 -> words.remove(at);
        case 1 -> words.set(at, words.get(random.nextInt(words.size())));
        default -> words.add(at, SPLINTERS.get(random.nextInt(SPLINTERS.size())));
      }
    }
    String text = String.join(" ", words);

    Schema schema = CqlParser.schema("fuzz", text);

    assertThat(schema.skipped())
        .allSatisfy(s -> assertThat(s.place().line()).isBetween(1, (int) text.lines().count()));
    Schema again = CqlParser.schema("again", String.join("\n", Ddl.create(schema.tables())));
    assertThat(again.tables()).as(text).isEqualTo(schema.tables());
  }
}
