package dev.berth.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.berth.wire.Code;
import dev.berth.wire.Refusal;
import jakarta.inject.Inject;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.annotation.WebFilter;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Base64;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Identifies the caller of every request, or refuses it. */
@WebFilter(urlPatterns = "/*", asyncSupported = true)
public class AccessFilter extends HttpFilter {
  private static final Pattern BEARER = Pattern.compile("(?i)Bearer +(.*)");

  /** A browser can set no header on a WebSocket, so it offers the token as a subprotocol. */
  private static final Pattern SUBPROTOCOL = Pattern.compile("bearer\\.([A-Za-z0-9_-]{2,})");

  @Inject transient Access access;
  @Inject transient Replies replies;

  @Override
  protected void doFilter(
      HttpServletRequest request, HttpServletResponse response, FilterChain chain)
      throws IOException, ServletException {
    response.setHeader("X-Content-Type-Options", "nosniff");
    try {
      if (!access.usesTokens()) {
        admit(
            request,
            access.byAddress(
                request.getRemoteAddr(), request.getHeader("Host"), request.getHeader("Origin")));
      } else if (request.getServletPath().startsWith("/v1")) {
        admit(request, access.byToken(secret(request)));
      }
      // The container would drop the rest of the segment, and so load into another table.
      if (request.getRequestURI().contains(";")) {
        throw new Refusal(Code.BAD_REQUEST, "The path holds a semicolon. Percent-encode it.");
      }
    } catch (Refusal refusal) {
      access
          .log()
          .logged(refusal, "peer=" + request.getRemoteAddr(), "path=" + request.getRequestURI());
      replies.refuse(response, refusal);
      return;
    }
    chain.doFilter(request, response);
  }

  private static void admit(HttpServletRequest request, Caller caller) {
    request.setAttribute(Caller.class.getName(), caller);
  }

  private static @Nullable String secret(HttpServletRequest request) {
    Matcher bearer = BEARER.matcher(String.valueOf(request.getHeader("Authorization")));
    if (bearer.matches()) {
      return bearer.group(1).strip();
    }
    Matcher offered =
        SUBPROTOCOL.matcher(String.valueOf(request.getHeader("Sec-WebSocket-Protocol")));
    return offered.find() && offered.group(1).length() % 4 != 1
        ? new String(Base64.getUrlDecoder().decode(offered.group(1)), UTF_8)
        : null;
  }
}
