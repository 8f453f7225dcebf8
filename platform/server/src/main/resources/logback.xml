<configuration>
  <appender name="stderr" class="ch.qos.logback.core.ConsoleAppender">
    <target>System.err</target>
    <encoder>
      <pattern>%d{yyyy-MM-dd HH:mm:ss} %-5level %replace(%X{match}){'.+', '[match $0] '}%msg%n</pattern>
    </encoder>
  </appender>
  <!-- A match's thread may log, and must not wait for a full pipe. -->
  <appender name="queue" class="ch.qos.logback.classic.AsyncAppender">
    <neverBlock>true</neverBlock>
    <appender-ref ref="stderr"/>
  </appender>
  <shutdownHook/>
  <logger name="cabinet" level="INFO"/>
  <!-- The host reports these libraries' failures itself, in one line. -->
  <logger name="io.javalin" level="OFF"/>
  <logger name="org.pf4j" level="OFF"/>
  <logger name="org.flywaydb" level="ERROR"/>
  <root level="WARN">
    <appender-ref ref="queue"/>
  </root>
</configuration>
