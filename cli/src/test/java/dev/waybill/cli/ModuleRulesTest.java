package dev.waybill.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The arrows of docs/architecture.md. */
final class ModuleRulesTest {
  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.waybill");

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
    transport     |
    redis.common  | ~transport io.lettuce io.netty
    redis.pubsub  | ~transport ~redis.common io.lettuce
    redis.list    | ~transport ~redis.common io.lettuce
    redis.streams | ~transport ~redis.common io.lettuce
    kafka         | ~transport org.apache.kafka
    brokers       | io.lettuce io.netty org.apache.kafka org.testcontainers com.github.dockerjava
    ledger        | ~transport.spi tools.jackson com.fasterxml.jackson org.roaringbitmap org.HdrHistogram it.unimi
    reports       | ~ledger ~transport.spi tools.jackson com.fasterxml.jackson gg.jte
    migration     | ~transport ~redis ~kafka org.apache.kafka org.roaringbitmap tools.jackson com.fasterxml.jackson
    """)
  void aModuleUsesOnlyWhatItMay(String module, String others) {
    String[] allowed =
        Stream.of(
                ("~" + module + " java javax org.jspecify " + Objects.toString(others, ""))
                    .strip()
                    .split(" "))
            .map(name -> name.replace("~", "dev.waybill.") + "..")
            .toArray(String[]::new);
    DescribedPredicate<JavaClass> forbidden =
        JavaClass.Predicates.resideOutsideOfPackages(allowed)
            .and(
                DescribedPredicate.describe(
                    "are not primitive", type -> !type.getBaseComponentType().isPrimitive()));

    noClasses()
        .that()
        .resideInAPackage("dev.waybill." + module + "..")
        .should()
        .dependOnClassesThat(forbidden)
        .check(PRODUCT);
  }

  @Test
  void noPackagesDependOnEachOtherInACircle() {
    slices().matching("dev.waybill.scenarios.(*)..").should().beFreeOfCycles().check(PRODUCT);
    slices().matching("dev.waybill.(*)..").should().beFreeOfCycles().check(PRODUCT);
  }

  @Test
  void theCheckerOpensNoSocketAndReadsNoClock() {
    noClasses()
        .that()
        .resideInAPackage("dev.waybill.ledger.check..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("java.net..", "java.time..")
        .orShould()
        .callMethod(System.class, "nanoTime")
        .orShould()
        .callMethod(System.class, "currentTimeMillis")
        .check(PRODUCT);
  }
}
