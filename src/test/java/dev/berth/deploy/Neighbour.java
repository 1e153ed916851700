package dev.berth.deploy;

import jakarta.servlet.ServletException;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.lang.reflect.Field;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/** Another application on the shared server. It lists what the JVM runs, or will run, for Berth. */
@WebServlet({"/threads", "/hooks"})
public class Neighbour extends HttpServlet {
  @Override
  protected void doGet(HttpServletRequest request, HttpServletResponse response)
      throws IOException, ServletException {
    boolean hooks = request.getServletPath().equals("/hooks");
    for (Object each : hooks ? hooks() : Thread.getAllStackTraces().keySet()) {
      Thread thread = (Thread) each;
      if (thread.getName().startsWith("berth") || (hooks && madeByBerth(thread))) {
        response.getWriter().println(thread.getName());
      }
    }
  }

  /** A thread inherits its maker's loader, which finds the hooks of Berth's libraries too. */
  private static boolean madeByBerth(Thread thread) {
    ClassLoader loader = thread.getContextClassLoader();
    return loader != null && loader.getResource("dev/berth/server/Lifecycle.class") != null;
  }

  /** The JDK has no API for this. Liberty opens {@code java.lang} to applications. */
  private static Collection<?> hooks() throws ServletException {
    try {
      Field hooks = Class.forName("java.lang.ApplicationShutdownHooks").getDeclaredField("hooks");
      hooks.setAccessible(true);
      return List.copyOf(((Map<?, ?>) hooks.get(null)).keySet());
    } catch (ReflectiveOperationException e) {
      throw new ServletException(e);
    }
  }
}
