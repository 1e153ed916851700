package dev.berth.input;

import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.wire.Code;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Totals, footers, comments and short rows. */
class FooterTest {
  private static final String SALES = "region;town;amount\nNorth;Oslo;10,50\nSouth;Rome;20,25\n";

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Total",
        "Grand Total",
        "TOTAL:",
        " ** Total **",
        "Totals",
        "Total (2 rows)",
        "Sum",
        "Summe",
        "Gesamt",
        "Gesamtergebnis",
        "Totale complessivo",
        "Total général",
        "Sous-total",
        "Totaal",
        "Eindtotaal",
        "Razem",
        "OGÓŁEM",
        "Suma końcowa",
        "Celkem",
        "Összesen",
        "Yhteensä",
        "I alt",
        "Iš viso",
        "Итого",
        "ИТОГО:",
        "Общий итог",
        "Σύνολο",
        "Genel Toplam"
      })
  void lastRowLabelledAsATotalIsRefused(String label) {
    for (String total : new String[] {label + ";;99,00\n", ";" + label + ";99,00\n\n;;\n"}) {
      Trial trial = Trial.of(SALES + total);

      assertThat(trial.refused(Code.MALFORMED_INPUT).line()).isEqualTo(4);
      trial.with("max_rejects=9").refused(Code.MALFORMED_INPUT, "skip_footer=1");
      assertThat(trial.with("").following("skip_footer=1").rows()).hasSize(2);
      assertThat(trial.with("").following("skip_footer=0").rows()).hasSize(3);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Subtotal;;30,75\nVAT;;3,00\nTotal;;33,75\n",
        "Total;;30,75\nAverage;;15,38\n",
        "-----;----;-----\nTotal;;30,75\n",
        "Total;;30,75\nPrinted by Ana\n",
        "Total;;30,75\nPrinted by Ana;;\n",
        "Total;30,75\n",
        "Total sales 2027;;30,75\n",
        "All regions total;;30,75\n",
        "2027;Total;30,75\n",
        "Somme;;30,75\n",
        "*;;30,75\n",
        ";Endsaldo;99,00\n",
        "Total;;\n",
        "Total;;=SUM(C2:C3)\n",
        "\nPrinted by Ana;;\nPage 1 of 1;;\n",
        "\nPrinted by Ana\nConfidential\n",
        "(2 rows affected)\n",
        "2\n"
      })
  void footerIsRefusedWithItsCount(String footer) {
    long rows = footer.lines().filter(line -> !line.isEmpty()).count();
    Trial trial = Trial.of(SALES + footer);

    assertThat(trial.following("skip_footer=" + rows).lines())
        .containsExactly("North|Oslo|10.50", "South|Rome|20.25");
  }

  @ParameterizedTest
  @ValueSource(strings = {"Total,,9", "Total sales,,9", "\nClosing balance,,9"})
  void footerIsNotBlamedOnItsValues(String footer) {
    for (int rows : new int[] {3, 20, 1000, 30_000}) {
      Trial trial = Trial.of("id,item,n\n" + "1,Bolt,2\n".repeat(rows) + footer);

      assertThat(trial.following("skip_footer=1").columns()).startsWith("id bigint");
      assertThat(trial.with("").into("id int, item text, n int").following("skip_footer=1").rows())
          .hasSize(rows);
      trial.with("max_rejects=5").refused(Code.MALFORMED_INPUT, "skip_footer=1");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "word\nPart\nSome\nTotal\n",
        "shop,sites\nAldi,4\nLidl,5\nTotal Wine & More,7\n",
        "shop,sites\nAldi,4\nLidl,5\nTotalEnergies,9\n",
        "id,loss,cost\n1,Partial,10\n2,None,0\n3,Total,900\n",
        "id,loss\n1,Partial\n2,None\n3,Total\n",
        "loss,cost\nTotal,10\nPartial,5\nTotal,900\n",
        "company,seat\nShell,London\nEni,Rome\nTotal,Paris\n",
        "company,sites\nShell,4\nTotal,9\nEni,2\n",
        "area,people\nNord,2600\nOise,830\nSomme,570\n",
        "minute,n\n5,1\n10,1\n*,7\n",
        "id,a,b\n1,x,y\n2,x,y\n\n3,,\n",
        "item,a,b\nBolt,x,y\nNut,x,y\nWing nut,,\n"
      })
  void dataThatResemblesATotalLoads(String file) {
    assertThat(Trial.of(file).load().rows()).hasSize(3);
  }

  @ParameterizedTest
  @ValueSource(strings = {"(2 rows)", "\n(2 rows affected)", "\n(2 row(s) affected)", "(2 Zeilen)"})
  void countOfRowsBelowOneColumnIsRefused(String count) {
    assertThat(Trial.of("name\nAna\nBo\n" + count + "\n").following("skip_footer=1").lines())
        .containsExactly("Ana", "Bo");
  }

  @Test
  void parquetHasNoFooterToSkip() {
    Trial.of("PAR1\0\0\0\0PAR1").with("skip_footer=1").refused(Code.BAD_REQUEST, "skip_footer");
  }

  @Test
  void footerLongerThanTheTableLeavesNoRows() {
    Trial.of(SALES).with("skip_footer=5").refused(Code.MALFORMED_INPUT, "allow_empty");
  }

  @ParameterizedTest
  @ValueSource(strings = {"#", "//", "--"})
  void commentsAreSkippedWhateverTheyHold(String mark) {
    String comment = mark + " it's \"odd, very\r\n";
    String rows = "1,\"a\n" + mark + " b\"\n" + comment + "2," + mark + "\n";
    Trial.Result result =
        Trial.of(comment + "id,note\n" + rows.repeat(3000) + mark)
            .with("comment=" + mark.replace("#", "%23"))
            .load();

    assertThat(result.lines()).hasSize(6000).containsOnly("1|a\n" + mark + " b", "2|" + mark);
  }

  @Test
  void commentBetweenRowsNamesItsOption() {
    String file = "id,n\n1,2\n%s\n3,4\n";

    assertThat(Trial.of(file.formatted("# swapped")).following("comment=#").rows()).hasSize(2);
    assertThat(Trial.of(file.formatted("#2,3")).into("id int, n int").following("comment=#").rows())
        .hasSize(2);
    assertThat(Trial.of("a,b\n\"#1\",x\n").with("comment=%23").load().rows()).hasSize(1);
  }

  @Test
  void shortRowsArePaddedOnRequest() {
    assertThat(
            Trial.of("id,item,note\n1,Bolt\n2,Nut,zinc\n3\n").following("short_rows=pad").lines())
        .containsExactly("1|Bolt|null", "2|Nut|zinc", "3|null|null");
    assertThat(Trial.of("1,a\n2,b,c\n3,d\n").with("short_rows=pad&header=false").load().column(2))
        .containsExactly(null, "c", null);
    Trial.of("a,b\n1,2\n3,4,5\n6,7\n")
        .with("short_rows=pad")
        .refused(Code.MALFORMED_INPUT, "line 3");
  }
}
