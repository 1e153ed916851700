package dev.berth.input;

import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.wire.Code;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Where the table starts, and which separator it has. */
class PreambleTest {
  private static final String HEADER = "ref;amount;balance;payee\n";
  private static final String ROW = "7;-4,20;9,00;Shop\n";
  private static final String COLUMNS = "ref bigint, amount decimal, balance decimal, payee text";

  static List<String> preambles() {
    return List.of(
        "Account;Everyday\nPeriod;February\n\n",
        "Account;Everyday\nPeriod;February\n",
        "Account;Everyday;;\nPeriod;February;;\n;;;\n",
        "Account;Everyday;;\nBalance;1.234,00;;\n",
        "Statement, March, 2027\nSmith, J, Lyon\n",
        "\"Account:\";\"DE12 3456\";\n\"From:\";\"01.02.2027\";\n\n",
        "\"Everyday\" account\n\n",
        "Name;Value\n".repeat(60) + "\n",
        "Name;Value;;\n".repeat(60),
        ("# " + "notice ".repeat(20) + "\n").repeat(200));
  }

  @ParameterizedTest
  @MethodSource("preambles")
  void preambleIsSkippedWithANote(String preamble) {
    for (int rows : new int[] {1, 2, 40, 1500}) {
      Trial.Result result = Trial.of(preamble + HEADER + ROW.repeat(rows)).load();

      assertThat(result.columns()).isEqualTo(COLUMNS);
      assertThat(result.lines()).hasSize(rows).containsOnly("7|-4.20|9.00|Shop");
      assertThat(result.notes()).contains("line 1");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Description;;Sum\nOpening;in;1,10\nClosing;in;2,20\n\n",
        "Account;Owner;Bank\n1;Ana;Big\n",
        "Account;Owner;Bank;Town\nEveryday;Ana;Big;Lyon\n\n",
        "Account;Owner;Bank;Town;Land;Opened\nDE1;Ana;Big;Lyon;FR;2020-01-01\n\n",
        "# made; by; hand; today\n",
        "id;n\n1;2\n3;4\n5;6\n7;8\n\n"
      })
  void linesThatHoldMoreThanATitleAreRefusedWithTheirCount(String preamble) {
    for (int rows : new int[] {2, 40}) {
      Trial trial = Trial.of(preamble + HEADER + ROW.repeat(rows));

      Trial.Result result = trial.following("skip_rows=" + preamble.lines().count());
      assertThat(result.columns()).isEqualTo(COLUMNS);
      assertThat(result.rows()).hasSize(rows);
    }
  }

  @Test
  void preambleThatPassesForTheTableIsStillCounted() {
    Trial trial = Trial.of("name;value\n" + "gain;5\n".repeat(1200) + HEADER + ROW.repeat(9));

    assertThat(trial.following("skip_rows=1201").columns()).isEqualTo(COLUMNS);
  }

  @Test
  void twoColumnsMayHaveATitle() {
    for (String title : List.of("Sales\n", "Sales,\n", "Sales,\n,\n")) {
      assertThat(Trial.of(title + "id,name\n1,Ana\n").load().lines()).containsExactly("1|Ana");
    }
    assertThat(
            Trial.of("Staff,\nname,city\nAna,Lyon\n").into("name text, city text").load().lines())
        .containsExactly("Ana|Lyon");
    Trial.of("Account;Main\nPeriod;May\n\nday;amount\n2027-05-01;4,20\n").following("skip_rows=3");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        ",score\nAna,absent\nBo,3\nCy,4\n",
        "full name,\nAna,called\nBo,\nCy,\n",
        "full name,\nAna,yes\nBo,no\nCy,yes\n",
        ",town\nAna,Lyon\nBo,Graz\nCy,Oslo\n",
        "name,city\n\nAna,Lyon\n\nBo,Graz\n\nCy,Oslo\n",
        "name,city\nAna,Lyon\n\nBo,Graz\nCy,Oslo\n",
        "name,score\nAna,1\n\nBo,absent\nCy,3\n",
        "id,a,b,c,d\n1,,,,\n2,,,,\n3,w,x,y,z\n",
        "code\n\nA1\n9\n",
        "name,code\nAna,x\n\nBo,A1\nBo,9\n",
        "#,name\n1,Ana\n2,Bo\n3,Cy\n",
        "id,tags\n1,2;3\n2,4;5\n3,6;7\n"
      })
  void rowsOfDataAreNoPreamble(String file) {
    assertThat(Trial.of(file).load().rows()).hasSize(3);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "name\nSmith, John\nDoe, Jane\n",
        "full name\nSmith, John\nDoe, Jane\n",
        "amount\n1,5\n2,5\n",
        ",town\n,Oslo\n\nA1,Graz\n12,Lyon\n7,Rome\n",
        "name,city\nAna,Lyon\nBo,Graz,x,y,z\nCy,Oslo,x,y,z\nDi,Rome,x,y,z\n",
        "name,city\nAna,Lyon,FR\nBo,Graz,AT\n"
      })
  void headerIsNotSkippedForWiderRows(String file) {
    Trial.of(file).refused(Code.MALFORMED_INPUT);
  }

  @Test
  void titleAboveTwoColumnsOfTextIsNoHeader() {
    String table = "name,city\nAna,Lyon\nBo,Graz\n";
    Trial.Result result = Trial.of("Staff list,\n" + table).load();

    assertThat(result.columns()).isEqualTo("name text, city text");
    assertThat(result.notes()).contains("line 1");
    assertThat(Trial.of("Staff,\n" + table).following("skip_rows=1").rows()).hasSize(2);
    assertThat(Trial.of("Staff,\n" + table).following("skip_rows=0").rows()).hasSize(3);
    assertThat(Trial.of("Staff list,\n,May\n" + table).following("skip_rows=2").rows()).hasSize(2);
    assertThat(
            Trial.of("Full name,\nAna,Lyon\nBo,Graz\n")
                .into("full_name text, column_2 text")
                .load()
                .rows())
        .hasSize(2);
  }

  @Test
  void oneColumnWithCommasNamesADelimiter() {
    assertThat(Trial.of("amount\n1,5\n2,5\n").following("delimiter=tab").lines())
        .containsExactly("1.5", "2.5");
  }

  @Test
  void firstRowCanBeDeclaredTheHeader() {
    Trial trial = Trial.of("name,score\nAna,absent\n\nBo,absent\nCy,3\nDi,4\n");

    assertThat(trial.following("skip_rows=0").rows()).hasSize(4);
  }

  @Test
  void decimalCommasNeverSeparate() {
    assertThat(Trial.of("item;price, net\nBolt;1,5\nNut;2,5\n").load().lines())
        .containsExactly("Bolt|1.5", "Nut|2.5");
    assertThat(Trial.of("1,5;2,5\n3,5;4,5\n").with("header=false").load().lines())
        .containsExactly("1.5|2.5", "3.5|4.5");
    assertThat(Trial.of("a\tb\n1,5\t2,5\t\n3,5\t4,5\t\n").load().lines())
        .containsExactly("1.5|2.5", "3.5|4.5");
    assertThat(Trial.of("a;b;c;d\n1,5;2,5\n3,5;4,5\n").following("short_rows=pad").column(1))
        .containsExactly("2.5", "4.5");
    assertThat(Trial.of("1,2|3\n2,4|5|6\n3,7|8\n").with("header=false").load().column(1))
        .containsExactly("2|3", "4|5|6", "7|8");
    assertThat(Trial.of(ROW.repeat(3)).following("header=false").column(1)).containsOnly("-4.20");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "id;price\n1;0,40;\n2;0,15;\n",
        "id;price;\n1;0,40\n2;0,15\n",
        "id;price;;;\n1;0,40\n2;0,15\n",
        "id;price;\n1;0,40;;\n2;0,15;;\n",
        "id;price\n1;0,40;\n2;0,15",
        "Prices\nid;price\n1;0,40;\n2;0,15;\n"
      })
  void separatorAtTheEndIsNoColumn(String file) {
    Trial.Result result = Trial.of(file).load();

    assertThat(result.columns()).isEqualTo("id bigint, price decimal");
    assertThat(result.lines()).containsExactly("1|0.40", "2|0.15");
  }

  @Test
  void separatorAtTheEndNeedsNoName() {
    assertThat(Trial.of("1|Bolt|\n2|Nut|\n").with("columns=id,item").load().lines())
        .containsExactly("1|Bolt", "2|Nut");
  }

  @Test
  void separatorAtTheEndHidesNoShiftedRow() {
    Trial.of("id,name,note\n1,Ana,\n2,Smith, J,\n3,Cy,\n").refused(Code.MALFORMED_INPUT, "line 3");
    Trial.of("id,name,note\n1,Ana,\n2,Smith, J,\n").refused(Code.MALFORMED_INPUT, "line 3");
    Trial.of("id,name\n" + "1,Ana,\n".repeat(2000) + "2,Smith,J\n")
        .refused(Code.MALFORMED_INPUT, "line 2002");
    Trial.of("id,name,\n" + "1,Ana\n".repeat(2000) + "2,Smith,J\n")
        .refused(Code.MALFORMED_INPUT, "line 2002");
  }

  @Test
  void headerRowsAreJoined() {
    assertThat(
            Trial.of("Log\ntime,temp,site\ns,C,\n0,1.5,A\n").with("header_rows=2").load().columns())
        .isEqualTo("time_s bigint, temp_c decimal, site text");
    assertThat(
            Trial.of(",Q1,,Q2,\nsite,n,sum,n,sum\nA,1,2,3,4\n")
                .with("header_rows=2")
                .load()
                .columns())
        .isEqualTo("site text, q1_n bigint, q1_sum bigint, q2_n bigint, q2_sum bigint");
    assertThat(Trial.of("a,b\n,\n1,2\n3,4\n").with("header_rows=2").load().rows()).hasSize(2);
  }

  @Test
  void ruleUnderTheHeaderIsRefused() {
    Trial trial = Trial.of("id,item\n--,----\n1,Bolt\n");

    assertThat(trial.following("header_rows=2").columns()).isEqualTo("id bigint, item text");
    assertThat(trial.with("").following("header_rows=1").rows()).hasSize(2);
    assertThat(Trial.of("a,b\n-,-\nx,y\n").load().rows()).hasSize(2);
  }

  @Test
  void rowOfUnitsNamesItsOption() {
    Trial trial = Trial.of("time,temp\ns,C\n0,1.5\n1,2.5\n");

    assertThat(trial.following("header_rows=2").columns())
        .isEqualTo("time_s bigint, temp_c decimal");
    assertThat(trial.with("").following("header_rows=1").rows()).hasSize(3);
    assertThat(Trial.of("item,price\n,$\nBolt,1\nNut,2\n").following("header_rows=2").columns())
        .isEqualTo("item text, price bigint");
    assertThat(Trial.of("item,n\nname,kg\nBolt,1\nNut,2\n").load().notes())
        .contains("header_rows=2");
    assertThat(trial.with("").into("time int, temp double").following("header_rows=2").rows())
        .hasSize(2);
  }
}
