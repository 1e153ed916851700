package dev.berth.api;

import jakarta.inject.Inject;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.annotation.WebFilter;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;

/** Confines the console, which shows text from other people's files, to its own code. */
@WebFilter(urlPatterns = "/*", asyncSupported = true)
public class ConsoleHeaders extends HttpFilter {
  /** Trusted Types make the browser refuse any string that a script would parse as markup. */
  private static final String POLICY =
      "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self';"
          + " base-uri 'none'; form-action 'none'; frame-ancestors 'none';"
          + " require-trusted-types-for 'script'";

  private static final List<String> METHODS = List.of("GET", "HEAD");

  @Inject transient Replies replies;

  @Override
  protected void doFilter(
      HttpServletRequest request, HttpServletResponse response, FilterChain chain)
      throws IOException, ServletException {
    // All but the API, so that no other spelling of a file's path comes without the policy.
    if (!request.getServletPath().startsWith("/v1")) {
      response.setHeader("Content-Security-Policy", POLICY);
      response.setHeader("Referrer-Policy", "no-referrer");
      // The files' names carry no version, so a browser must ask before it reuses one.
      response.setHeader("Cache-Control", "no-cache");
      // The container would answer a POST with the file, and a 200 must not pass for a load.
      if (!METHODS.contains(request.getMethod())) {
        replies.refuseMethod(response, METHODS);
        return;
      }
    }
    chain.doFilter(request, response);
  }
}
