package dev.berth.api;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.jr.ob.JSON;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.berth.testing.Api;
import dev.berth.testing.Api.Answer;
import dev.berth.testing.NodeProcess;
import dev.berth.wire.Code;
import dev.berth.wire.LoadOption;
import jakarta.ws.rs.HttpMethod;
import jakarta.ws.rs.Path;
import java.io.IOException;
import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Holds the served document to the resources' annotations, and to what a node really answers. */
class OpenApiIT {
  private static final String LOAD = "/v1/tables/{table}/loads";
  private static final NodeProcess NODE = new NodeProcess();
  private static final Api API = NODE.api();
  private static Tree document;

  /** A part of a JSON document. */
  private record Tree(Object value) {
    Tree at(String... names) {
      Object part = value;
      for (String name : names) {
        part = part == null ? null : ((Map<?, ?>) part).get(name);
      }
      return new Tree(part);
    }

    List<String> names() {
      return ((Map<?, ?>) value).keySet().stream().map(String::valueOf).toList();
    }

    /** The items of a list; none of an absent value, and any other is its own only item. */
    List<Tree> items() {
      return (value instanceof List<?> list ? list.stream() : Stream.ofNullable(value))
          .map(Tree::new)
          .toList();
    }

    List<String> texts() {
      return items().stream().map(Tree::toString).toList();
    }

    @Override
    public String toString() {
      return String.valueOf(value);
    }
  }

  @BeforeAll
  static void start() {
    NODE.start();
    document = new Tree(API.get("openapi?format=json").json());
  }

  @AfterAll
  static void stop() {
    NODE.close();
  }

  @Test
  void describesEveryResourceMethodAndNoOther() {
    List<String> served = new ArrayList<>(List.of("get " + EventsServlet.PATH));
    for (JavaClass type : new ClassFileImporter().importPackagesOf(BerthApplication.class)) {
      if (type.isAnnotatedWith(Path.class)) {
        Stream.of(type.reflect().getMethods()).forEach(method -> served.addAll(routes(method)));
      }
    }
    List<String> described = new ArrayList<>();
    for (String path : document.at("paths").names()) {
      document.at("paths", path).names().forEach(method -> described.add(method + " " + path));
    }
    assertThat(described).containsExactlyInAnyOrderElementsOf(served);
  }

  @Test
  void describesEveryOptionAndHeaderOfALoad() {
    List<String> headersRead = new ArrayList<>();
    LoadHeaders.read(
        name -> {
          headersRead.add(name);
          return null;
        },
        0);
    // OpenAPI describes this one by the request body.
    headersRead.remove("Content-Type");

    assertThat(parameters(LOAD, "post", "header")).containsExactlyInAnyOrderElementsOf(headersRead);
    assertThat(parameters(LOAD, "post", "query"))
        .isEqualTo(Stream.of(LoadOption.values()).map(LoadOption::toString).toList());
  }

  @Test
  void describesTheOptionsThatListsTake() {
    for (String path : List.of("/v1/loads", "/v1/tables/{table}/rows")) {
      assertThat(API.get(path.replace("{table}", "any") + "?unknown=1").problem().detail())
          .contains(parameters(path, "get", "query").toString());
    }
  }

  @Test
  void describesEveryCodeUnderItsStatus() {
    for (Code code : Code.values()) {
      Tree response = document.at("paths", LOAD, "post", "responses", "" + code.status());
      assertThat(response.at("description").toString()).contains("`" + code + "`");
      if (code.retryable()) {
        assertThat(response.at("headers").names()).contains("Retry-After");
      }
    }
    assertThat(
            document.at("components", "schemas", "Problem", "properties", "code", "enum").texts())
        .isEqualTo(Stream.of(Code.values()).map(Code::name).toList());
  }

  @Test
  void realAnswersFitTheirSchemas() throws IOException {
    String file = "id,note\n1,\nx,bad\n";
    Answer loaded = API.post("fits?types=id:bigint&max_rejects=1", file);
    String id = loaded.load().id();
    assertFits(LOAD, "post", loaded);
    assertFits(LOAD, "post", API.post("fits?dry_run=true&max_rejects=1", file));
    assertFits(LOAD, "post", API.post("fits", file));
    assertFits(LOAD, "post", API.post("fits", file, "Prefer", "respond-async"));
    assertFits("/v1/loads/{id}", "delete", API.delete("v1/loads/" + id));

    for (String path : document.at("paths").names()) {
      if (document.at("paths", path).names().contains("get")) {
        assertFits(path, "get", API.get(path.replace("{table}", "fits").replace("{id}", id)));
      }
    }
  }

  @Test
  void libertyFindsTheDocumentValidAndShowsIt() {
    assertThat(NODE.log()).doesNotContain("CWWKO16");
    assertThat(API.get("openapi/ui/").body()).contains("<html");
  }

  private static List<String> routes(Method method) {
    String path =
        Stream.of(
                method.getDeclaringClass().getAnnotation(Path.class),
                method.getAnnotation(Path.class))
            .flatMap(Stream::ofNullable)
            .map(Path::value)
            .collect(joining("/", "/v1/", ""));
    return Stream.of(method.getAnnotations())
        .map(Annotation::annotationType)
        .flatMap(type -> Stream.ofNullable(type.getAnnotation(HttpMethod.class)))
        .map(verb -> verb.value().toLowerCase(Locale.ROOT) + " " + path)
        .toList();
  }

  private static List<String> parameters(String path, String method, String place) {
    return document.at("paths", path, method, "parameters").items().stream()
        .filter(parameter -> parameter.at("in").toString().equals(place))
        .map(parameter -> parameter.at("name").toString())
        .toList();
  }

  private static void assertFits(String path, String method, Answer answer) throws IOException {
    String type = answer.header("Content-Type").replaceFirst(";.*", "");
    Tree schema =
        document.at("paths", path, method, "responses", "" + answer.status(), "content", type);
    String where = method + " " + path + " " + answer.status() + " " + type;
    assertThat(schema.value()).as(where).isNotNull();
    assertFits(where, schema.at("schema"), new Tree(JSON.std.anyFrom(answer.body())));
  }

  private static void assertFits(String where, Tree schema, Tree json) {
    if (schema.at("oneOf").value() != null) {
      assertFits(where, schema.at("oneOf").items().get(json.value() == null ? 1 : 0), json);
      return;
    }
    if (schema.at("$ref").value() != null) {
      assertFits(where, document.at(schema.at("$ref").toString().substring(2).split("/")), json);
      return;
    }
    assertThat(schema.at("type").texts()).as(where).contains(typeOf(json.value()));
    if (json.value() instanceof Map) {
      assertThat(json.names()).as(where).isSubsetOf(schema.at("properties").names());
      assertThat(schema.at("required").texts()).as(where).isSubsetOf(json.names());
      json.names()
          .forEach(
              name -> assertFits(where + " " + name, schema.at("properties", name), json.at(name)));
    } else if (json.value() instanceof List) {
      json.items().forEach(item -> assertFits(where + "[]", schema.at("items"), item));
    } else if (schema.at("enum").value() != null) {
      assertThat(schema.at("enum").texts()).as(where).contains(json.toString());
    }
  }

  private static String typeOf(Object value) {
    return Map.of(
            Map.class,
            "object",
            List.class,
            "array",
            String.class,
            "string",
            Boolean.class,
            "boolean",
            Number.class,
            "integer")
        .entrySet()
        .stream()
        .filter(type -> type.getKey().isInstance(value))
        .map(Map.Entry::getValue)
        .findAny()
        .orElse("null");
  }
}
