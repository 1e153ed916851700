package dev.berth;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackages;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArchitectureTest {
  private static final JavaClasses MAIN = new ClassFileImporter().importPath("target/classes");

  @ParameterizedTest
  @CsvSource({
    "wire, ''",
    "node, ''",
    "table, ''",
    "cli, wire",
    "input, table wire",
    "database, table node wire",
    "lease, database node wire",
    "access, database table node wire",
    "catalog, database table wire",
    "ledger, access catalog database input table node wire",
    "load, ledger access catalog lease database input table node wire",
    "task, load ledger access lease database table node wire",
    "api, task load ledger access catalog lease database table node wire"
  })
  void arrowsPointOneWay(String name, String allowed) {
    String[] packages =
        Stream.of((name + " " + allowed).strip().split(" ", -1))
            .map(each -> "dev.berth." + each + "..")
            .toArray(String[]::new);

    noClasses()
        .that()
        .resideInAPackage("dev.berth." + name + "..")
        .should()
        .dependOnClassesThat(resideInAPackage("dev.berth..").and(resideOutsideOfPackages(packages)))
        .check(MAIN);
  }

  @Test
  void thePartsOfTheLoadPathFormNoCycle() {
    slices().matching("dev.berth.load.(*)..").should().beFreeOfCycles().check(MAIN);
  }

  @Test
  void eachDatabaseKeepsToItself() {
    slices().matching("dev.berth.database.(*)..").should().notDependOnEachOther().check(MAIN);
    classes()
        .that()
        .resideInAPackage("dev.berth.database.*..")
        .should()
        .onlyHaveDependentClassesThat()
        .resideInAnyPackage("dev.berth.database.*..", "dev.berth.server")
        .check(MAIN);
  }

  @Test
  void jakartaStaysAtTheEdges() {
    noClasses()
        .that()
        .resideOutsideOfPackages(
            "dev.berth.api..", "dev.berth.server..", "dev.berth.lease", "dev.berth.node.settings")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("jakarta..", "org.eclipse.microprofile..")
        .check(MAIN);
    noClasses()
        .that()
        .resideInAPackage("dev.berth.node.settings")
        .should()
        .dependOnClassesThat(
            resideInAnyPackage("jakarta..", "org.eclipse.microprofile..")
                .and(resideOutsideOfPackages("org.eclipse.microprofile.config..")))
        .check(MAIN);
  }
}
