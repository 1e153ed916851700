package dev.berth.cli;

import dev.berth.wire.Code;
import dev.berth.wire.Problem;
import java.net.UnknownHostException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Why a request or the whole command did not succeed, in words for the user. */
final class Failure extends RuntimeException {
  /** Decides whether to try again, and how to exit. */
  enum Category {
    USAGE,
    /** Trying again would not help. */
    REFUSED,
    /** The server asked for a retry later. */
    DEFERRED,
    /** No request was sent. */
    UNREACHABLE,
    /** A request was sent, and no answer came from Berth. */
    BROKEN,
    /** Something other than Berth answered, and would answer the same again. */
    FOREIGN;

    boolean retryable() {
      return this != USAGE && this != REFUSED && this != FOREIGN;
    }

    int exitCode() {
      return switch (this) {
        case REFUSED, FOREIGN -> 1;
        case USAGE -> 2;
        case DEFERRED, UNREACHABLE, BROKEN -> 75; // EX_TEMPFAIL
      };
    }
  }

  private Category category;
  private final List<String> advice = new ArrayList<>();
  private String message;
  private @Nullable Problem problem;
  private @Nullable Duration retryAfter;

  Failure(Category category, String message) {
    this.category = category;
    this.message = message;
  }

  static Failure usage(String message) {
    return new Failure(Category.USAGE, message);
  }

  /** The server's refusal. A code from a later version is judged by its status. */
  static Failure of(Problem problem, int status) {
    boolean retryable =
        Arrays.stream(Code.values())
            .filter(code -> code.name().equals(problem.code()))
            .findFirst()
            .map(Code::retryable)
            .orElse(status == 503);
    String record = problem.loadId() == null ? "" : " (load " + problem.loadId() + ")";
    Failure failure =
        new Failure(retryable ? Category.DEFERRED : Category.REFUSED, Wording.of(problem) + record);
    failure.problem = problem;
    return failure.is(Code.UNAUTHENTICATED)
        ? failure.advise("Give the token with --token or BERTH_TOKEN.")
        : failure;
  }

  /** An exception's cause in a few words. Some carry only the name of a file or host. */
  static String reason(Exception e) {
    if (e instanceof NoSuchFileException) {
      return "no such file";
    }
    if (e instanceof AccessDeniedException) {
      return "permission denied";
    }
    if (e instanceof UnknownHostException) {
      return "unknown host";
    }
    return Objects.requireNonNullElse(e.getMessage(), e.getClass().getSimpleName());
  }

  /** Names the file that failed. */
  Failure about(String subject) {
    message = subject + ": " + message;
    return this;
  }

  /** Adds a line that is printed if this failure ends the command. */
  Failure advise(String line) {
    advice.add(line);
    return this;
  }

  /** Marks a load's outcome as unknown, so that the exit code does not say "refused". */
  Failure inDoubt() {
    category = Category.BROKEN;
    return this;
  }

  /** Whether it concerns one file or its table, so that the next file may well load. */
  boolean sparesOtherFiles() {
    return (category == Category.REFUSED && !is(Code.UNAUTHENTICATED))
        || (category == Category.DEFERRED && is(Code.RESOURCE_LOCKED));
  }

  /** Whether Berth may have done what was asked, although it did not say so. */
  boolean leavesDoubt() {
    return category == Category.BROKEN
        || category == Category.FOREIGN
        || is(Code.DATABASE_UNAVAILABLE);
  }

  /** Takes a {@code Retry-After} header, unless it is other than whole seconds. */
  Failure retryAfter(String header) {
    retryAfter = header.matches("[0-9]{1,15}") ? Duration.ofSeconds(Long.parseLong(header)) : null;
    return this;
  }

  Optional<Duration> retryAfter() {
    return Optional.ofNullable(retryAfter);
  }

  boolean is(Code code) {
    return problem != null && code.name().equals(problem.code());
  }

  Category category() {
    return category;
  }

  @Nullable Problem problem() {
    return problem;
  }

  List<String> advice() {
    return List.copyOf(advice);
  }

  @Override
  public String getMessage() {
    return message;
  }
}
