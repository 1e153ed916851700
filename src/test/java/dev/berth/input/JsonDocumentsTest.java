package dev.berth.input;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.wire.Code;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Rows inside a document. The files here have ' for ", and ROWS for a list of two. */
class JsonDocumentsTest {
  private static final String ORDER = "{'id':7,'customer':'Ana','items':[{'sku':'a','qty':2}]}";
  private static final ReadLimits SMALL_ROWS = new ReadLimits(1L << 30, 64 << 10, 1000, 100);

  static Trial json(String text) {
    return Trial.of(text.replace("ROWS", "[{'n':1},{'n':2}]").replace('\'', '"'));
  }

  private static String list(int rows) {
    return IntStream.rangeClosed(1, rows)
        .mapToObj(n -> "{'n':" + n + "}")
        .collect(Collectors.joining(",\n", "[\n", "]"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          /data | {'data':ROWS}
          /data | {'object':'list','data':ROWS,'has_more':false,'url':'/v1/x'}
          /data | {'code':0,'msg':'ok','data':ROWS}
          /data | {'data':ROWS,'included':[{'id':1}],'links':{'next':null},'meta':{'a':[{'b':1}]}}
          /data | {'schema':{'fields':[{'name':'n'}]},'data':ROWS}
          /results | {'count':2,'next':null,'previous':null,'results':ROWS}
          /items | {'total_count':2,'incomplete_results':false,'items':ROWS}
          /items | {'kind':'k','etag':'e','nextPageToken':'t','pageInfo':{},'items':ROWS}
          /items | {'items':ROWS,'hasMore':false,'limit':25,'links':[{'rel':'self'}]}
          /Items | {'Items':ROWS,'Count':2,'ScannedCount':2}
          /users | {'users':ROWS,'total_users':2,'skip':0,'limit':30}
          /issues | {'expand':'names','startAt':0,'maxResults':50,'total':2,'issues':ROWS}
          /messages | {'ok':true,'messages':ROWS,'response_metadata':{'next_cursor':''}}
          /content | {'content':ROWS,'pageable':{},'totalPages':1,'number':0,'size':20,'last':true}
          /records | {'totalSize':2,'done':true,'records':ROWS}
          /value | {'@odata.context':'c','value':ROWS,'@odata.nextLink':'l'}
          /d/results | {'d':{'results':ROWS,'__next':'l'}}
          /result/items | {'success':true,'result':{'items':ROWS,'total':2}}
          /result/records | {'help':'h','result':{'fields':[{'id':'n'}],'records':ROWS}}
          /hits/hits | {'took':1,'timed_out':false,'_shards':{},'hits':{'max_score':1,'hits':ROWS}}
          /response/docs | {'responseHeader':{},'response':{'numFound':2,'start':0,'docs':ROWS}}
          /_embedded/orders | {'_embedded':{'orders':ROWS},'_links':{'curies':[{'a':1}]},'page':{}}
          /data/shop/users/nodes | {'data':{'shop':{'users':{'nodes':ROWS,'pageInfo':{}}}}}
          /features | {'name':'parks','features':ROWS,'crs':{},'type':'FeatureCollection'}
          """)
  void envelopeGivesItsRows(String pointer, String document) {
    Trial.Result result = json(document).load();

    assertThat(result.columns()).isEqualTo("n bigint");
    assertThat(result.lines()).containsExactly("1", "2");
    assertThat(result.notes()).contains("list at " + pointer + ",");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          /items | {'id':7,'status':'paid','total':30,'items':ROWS}
          /items | {'number':'A-7','total':30,'items':ROWS}
          /order/items | {'order':{'_id':7,'items':ROWS}}
          /data | {'name':'chart','data':ROWS}
          /legs | {'from':'Oslo','to':'Bern','legs':ROWS}
          /nodes | {'nodes':ROWS,'links':ROWS}
          /results | {'data':ROWS,'results':ROWS}
          /_embedded/b | {'_embedded':{'a':ROWS,'b':ROWS}}
          /errors | {'errors':ROWS}
          /a~1b~0 | {'id':1,'a/b~':ROWS}
          """)
  void anyOtherObjectWithAListIsRefusedWithBothWaysIn(String pointer, String document) {
    json(document).refused(Code.MALFORMED_INPUT, "records=" + pointer + " ", "format=ndjson");

    assertThat(json(document).with("records=" + pointer).load().lines()).containsExactly("1", "2");
    assertThat(json(document).with("format=ndjson").load().rows()).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'data':[1,2]}",
        "{'data':[[{'n':1}]]}",
        "{'id':1,'items':[]}",
        "{'status':'new','tags':[]}",
        "{'data':{'id':1}}"
      })
  void objectWithoutAListOfObjectsIsOneRow(String document) {
    Trial.Result result = json(document).load();

    assertThat(result.rows()).hasSize(1);
    assertThat(result.notes()).isEmpty();
  }

  @Test
  void typeOrNameMayDeclareNdjson() {
    assertThat(json(ORDER).sentAs("application/x-ndjson").load().rows()).hasSize(1);
    assertThat(json(ORDER).with("file_name=Orders.JSONL.gz").load().rows()).hasSize(1);
    json(ORDER).sentAs("application/json").refused(Code.MALFORMED_INPUT, "records=/items");
    json(ORDER).with("file_name=a.jsonl&format=json").refused(Code.MALFORMED_INPUT, "records=");
  }

  @Test
  void listInsideTheFilesArrayIsNamed() {
    assertThat(Trial.of("[{\"page\":1},[{\"a\":1},{\"a\":2}]]").following("records=/1").lines())
        .containsExactly("1", "2");
  }

  @Test
  void tableChoosesBetweenAnObjectAndItsList() {
    assertThat(json(ORDER).into("id int, customer text, items json").load().lines())
        .containsExactly("7|Ana|[{\"sku\":\"a\",\"qty\":2}]");
    assertThat(json(ORDER).into("sku text, qty int").load().lines()).containsExactly("a|2");
    assertThat(json(ORDER).into("code text, qty int").with("rename=sku:code").load().lines())
        .containsExactly("a|2");
    assertThat(json("{'data':ROWS}").into("data json").load().rows()).hasSize(1);
    assertThat(json("{'nodes':ROWS,'links':[{'to':1}]}").into("n int").load().rows()).hasSize(2);
    json("{'open':ROWS,'shut':ROWS}").into("n int").refused(Code.MALFORMED_INPUT, "records=/shut");
  }

  @Test
  void itemsDoNotPassForOrdersByTheirId() {
    Trial trial = json("{'id':7,'who':'Ana','items':[{'id':1}]}").into("id int, who text");

    trial.refused(Code.MALFORMED_INPUT, "format=ndjson");
    assertThat(trial.with("new_columns=ignore").load().lines()).containsExactly("7|Ana");
    trial.into("id int").with("mode=delete&key=id").refused(Code.MALFORMED_INPUT, "records=");
  }

  @Test
  void ignoringColumnsDoesNotMakeARowOfAnEnvelope() {
    Trial trial = json("{'status':'ok','data':[{'status':'new','x':1}]}").into("status text");

    assertThat(trial.with("new_columns=ignore").load().lines()).containsExactly("new");
    assertThat(
            json("{'status':'new','tags':[]}")
                .into("status text")
                .with("new_columns=ignore")
                .load()
                .lines())
        .containsExactly("new");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'data':[],'meta':{'total':0}}",
        "{'orders':[]}",
        "{'hits':{'total':0,'hits':[]}}",
        "{'data':[],'errors':[]}",
        "{'data':[],'warnings':[],'links':[]}",
        "{'type':'FeatureCollection','features':[]}"
      })
  void emptyEnvelopeIsNoRows(String document) {
    Trial trial = json(document).into("n int");

    assertThat(trial.load().rows()).isEmpty();
    trial.with("mode=replace").refused(Code.MALFORMED_INPUT, "allow_empty");
  }

  @Test
  void pagesAreRowsUnlessRecordsIsGiven() {
    Trial pages = json("{'data':ROWS}\n{'data':[]}\n{'next':null,\n'data':[{'n':3}]}");

    assertThat(pages.load().rows()).hasSize(3);
    assertThat(pages.load().notes()).contains("records=/data.");
    assertThat(pages.with("records=/data").load().lines()).containsExactly("1", "2", "3");
  }

  @Test
  void pageWithoutItsListFailsWhateverTheRejects() {
    Trial trial = json("{'data':ROWS}\n{'error':'slow down'}").with("records=/data&max_rejects=9");

    assertThat(trial.refused(Code.MALFORMED_INPUT, "no list at /data", "'error'").line())
        .isEqualTo(2);
  }

  @Test
  void pointerMayLeadThroughArraysOrBeEmpty() {
    assertThat(json("[{'page':1},ROWS]").with("records=/1").load().rows()).hasSize(2);
    assertThat(json("{'a':[{'b':[]},{'b':ROWS}]}").with("records=/a/1/b").load().rows()).hasSize(2);
    json("ROWS\nROWS").refused(Code.MALFORMED_INPUT, "records= with no value");
    assertThat(json("ROWS\nROWS").with("records=").load().rows()).hasSize(4);
  }

  @Test
  void wrongPointerIsToldWhatTheDocumentHas() {
    Trial trial = json("{'ok':true,'none':null,'result':{'items':ROWS}}");

    trial.with("records=/data").refused(Code.MALFORMED_INPUT, "'result'", "records=/result/items");
    trial.with("records=/result").refused(Code.MALFORMED_INPUT, "/result is an object", "'items'");
    trial.with("records=/none").refused(Code.MALFORMED_INPUT, "/none is null");
    trial.with("records=result.items").refused(Code.BAD_REQUEST, "/result/items");
    trial.with("records=/a~b").refused(Code.BAD_REQUEST, "~0");
    json("ROWS").with("records=/data").refused(Code.MALFORMED_INPUT, "leave out records");
    json("{'data':ROWS,'data':ROWS}").refused(Code.MALFORMED_INPUT, "second list at /data");
  }

  @Test
  void jsonsOptionsAreRefusedForCsv() {
    Trial.of("a\n1").with("records=/a").refused(Code.BAD_REQUEST, "records", "JSON");
    Trial.of("a\n1").with("flatten=true").refused(Code.BAD_REQUEST, "flatten", "JSON");
    json("```json\nROWS\n```").with("flatten=true").refused(Code.MALFORMED_INPUT, "fence");
    json("").with("records=/a").refused(Code.MALFORMED_INPUT, "empty");
  }

  @Test
  void footerToSkipIsNotLoadedInSilence() {
    json("ROWS").with("skip_footer=1").refused(Code.BAD_REQUEST, "skip_footer", "CSV");
  }

  @Test
  void badRowsInsideAreSetAsideByLine() {
    Trial trial = json("{'page':1,\n'data':[\n{'n':1},\n{'n':'x'},\n7,\n{'n':2}]}").into("n int");

    assertThat(trial.with("max_rejects=2").load().rejects())
        .extracting(reject -> reject.line() + " " + reject.text())
        .containsExactly("4 {\"n\":\"x\"}", "5 7");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "&records=/data"})
  void documentCutAnywhereFails(String option) {
    String whole = "{'page':1,'data':[\n{'n':1},\n{'n':2}\n],\n'meta':{'next':'x'}}";
    for (int length = 1; length < whole.length(); length++) {
      json(whole.substring(0, length)).with("max_rejects=9" + option).refused(Code.MALFORMED_INPUT);
    }
    json(whole + "}").with("max_rejects=9" + option).refused(Code.MALFORMED_INPUT);
  }

  @Test
  void cutDocumentThatIsNoEnvelopeFailsToo() {
    json("{'shop':'x','stock':[\n{'n':1},\n{'n':2},\n{'n'")
        .with("max_rejects=9")
        .refused(Code.MALFORMED_INPUT, "not valid JSON");
  }

  @Test
  void brokenFirstLineOfNdjsonIsStillSetAside() {
    Trial trial = json("{'id':1,'items':[{'n':1},\n{'id':2}\n{'id':3}").with("max_rejects=1");

    assertThat(trial.load().lines()).containsExactly("2", "3");
  }

  @Test
  void badBytesInALongLineNameTheEncoding() {
    String rows = "{\"n\":\"Zo\u00eb\"}" + ",{\"n\":\"x\"}".repeat(20_000);
    Trial trial = Trial.of(("{\"data\":[" + rows + "]}").getBytes(ISO_8859_1)).within(SMALL_ROWS);

    trial.refused(Code.MALFORMED_INPUT, "encoding=");
    assertThat(trial.with("encoding=windows-1252").load().lines()).startsWith("Zoë");
  }

  @Test
  void envelopeAndItsMetadataMayBeFarLargerThanARow() {
    String meta =
        IntStream.range(0, 50_000)
            .mapToObj(n -> "'key" + n + "':'v'")
            .collect(Collectors.joining(",", "{", "}"));
    String document =
        "{'meta':%s,'result':%s,'included':%s,'total':1}"
            .formatted(meta, list(100_000), list(50_000).replace('n', 'm'));

    Trial.Result result = json(document).within(SMALL_ROWS).withHeap(4 << 20).load();

    assertThat(result.lines()).hasSize(100_000).endsWith("100000");
    assertThat(
            json(document.replace("'n':99999", "'n':'x'"))
                .within(SMALL_ROWS)
                .into("n int")
                .refused(Code.INVALID_VALUE)
                .line())
        .isEqualTo(100_000);
  }

  @Test
  void endOfALargeDocumentStillCounts() {
    String start = "{'data':" + list(50_000);

    json(start + ",'edges':ROWS}")
        .within(SMALL_ROWS)
        .refused(Code.MALFORMED_INPUT, "records=/data or records=/edges");
    json(start + ",'customer':'Ana'}").within(SMALL_ROWS).refused(Code.MALFORMED_INPUT, "records=");
    json(start + ",'total':").within(SMALL_ROWS).refused(Code.MALFORMED_INPUT, "not valid JSON");
    Trial pages = json(start + "}\n{'data':ROWS}").within(SMALL_ROWS);
    pages.refused(Code.MALFORMED_INPUT, "several documents", "records=/data");
    assertThat(pages.with("records=/data").load().rows()).hasSize(50_002);
  }

  @Test
  void largeGeoJsonMayNameItsTypeLast() {
    String document = "{'name':'x','features':" + list(50_000) + ",'type':'FeatureCollection'}";

    assertThat(json(document).within(SMALL_ROWS).load().rows()).hasSize(50_000);
  }
}
