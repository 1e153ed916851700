<?xml version="1.0" encoding="UTF-8"?>
<web-app xmlns="https://jakarta.ee/xml/ns/jakartaee" version="6.0">
  <display-name>Berth</display-name>
  <!-- No library has web parts, so the container need not scan them. -->
  <absolute-ordering/>
</web-app>
