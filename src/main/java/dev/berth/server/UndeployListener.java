package dev.berth.server;

import jakarta.inject.Inject;
import jakarta.servlet.ServletContextEvent;
import jakarta.servlet.ServletContextListener;
import jakarta.servlet.annotation.WebListener;
import jakarta.servlet.http.HttpServlet;

/**
 * Starts the stop while an undeployed application can still answer its callers. CDI's {@code
 * Shutdown} comes after Jakarta REST has been destroyed, and an open request would hang. Liberty
 * destroys servlets without a mapping first, so this adds one.
 */
@WebListener
public class UndeployListener implements ServletContextListener {
  @Inject Lifecycle lifecycle;

  @Override
  public void contextInitialized(ServletContextEvent event) {
    HttpServlet unmapped =
        new HttpServlet() {
          @Override
          public void destroy() {
            lifecycle.stop();
          }
        };
    event.getServletContext().addServlet("undeploy-listener", unmapped).setLoadOnStartup(1);
  }
}
