package dev.berth.deploy;

import static jakarta.annotation.Resource.AuthenticationType.APPLICATION;

import jakarta.annotation.Resource;
import jakarta.enterprise.context.Dependent;
import javax.sql.DataSource;

/** The server's datasources, referenced as Berth references them: a close frees the connection. */
@Dependent
public class ManagedDataSources {
  @Resource(lookup = "jdbc/berth/loads", shareable = false, authenticationType = APPLICATION)
  DataSource loads;

  @Resource(lookup = "jdbc/berth/control", shareable = false, authenticationType = APPLICATION)
  DataSource control;

  @Resource(lookup = "jdbc/berth/reads", shareable = false, authenticationType = APPLICATION)
  DataSource reads;

  @Resource(lookup = "jdbc/berth/replica", shareable = false, authenticationType = APPLICATION)
  DataSource replica;
}
