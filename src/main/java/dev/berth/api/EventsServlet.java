package dev.berth.api;

import dev.berth.wire.Code;
import dev.berth.wire.Refusal;
import jakarta.inject.Inject;
import jakarta.servlet.ServletException;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.websocket.DeploymentException;
import jakarta.websocket.server.ServerContainer;
import jakarta.websocket.server.ServerEndpointConfig;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** Upgrades a request to a {@link Watcher}. By hand, so that a refusal can be a 503 problem. */
@WebServlet(EventsServlet.PATH)
public class EventsServlet extends HttpServlet {
  static final String PATH = "/v1/events";

  @Inject transient Watchers watchers;
  @Inject transient Replies replies;

  @Override
  protected void service(HttpServletRequest request, HttpServletResponse response)
      throws IOException, ServletException {
    if (!request.getMethod().equals("GET")) {
      replies.refuseMethod(response, List.of("GET"));
      return;
    }
    Watcher watcher;
    try {
      if (!"websocket".equalsIgnoreCase(request.getHeader("Upgrade"))
          || request.getHeader("Sec-WebSocket-Key") == null) {
        throw new Refusal(Code.BAD_REQUEST, PATH + " is a WebSocket. Upgrade, or poll /v1/loads.");
      }
      watcher = watchers.admit(Caller.of(request), request.getParameter("load"));
    } catch (Refusal refusal) {
      // A refused watcher must not go on holding one of the listener's connections.
      response.setHeader("Connection", "close");
      replies.refuse(response, refusal);
      return;
    }
    ServerContainer container =
        (ServerContainer) getServletContext().getAttribute(ServerContainer.class.getName());
    try {
      container.upgradeHttpToWebSocket(request, response, config(watcher), Map.of());
    } catch (DeploymentException e) {
      throw new ServletException(e);
    }
  }

  private static ServerEndpointConfig config(Watcher watcher) {
    return ServerEndpointConfig.Builder.create(Watcher.class, PATH)
        .subprotocols(List.of("berth"))
        .configurator(
            new ServerEndpointConfig.Configurator() {
              @Override
              public <T> T getEndpointInstance(Class<T> type) {
                return type.cast(watcher);
              }
            })
        .build();
  }
}
