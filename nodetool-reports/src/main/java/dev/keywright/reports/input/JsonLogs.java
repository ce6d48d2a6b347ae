package dev.keywright.reports.input;

import java.util.List;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;

/**
 * Log entries wrapped in JSON, as Docker's log files, journalctl -o json and Logstash write them.
 */
final class JsonLogs {
  private static final JsonFactory JSON = new JsonFactory();

  private JsonLogs() {}

  /** The message and, before it, the entry's other texts; or the line itself if it is not JSON. */
  static String message(String line) {
    var others = new StringBuilder();
    try (JsonParser entry = JSON.createParser(ObjectReadContext.empty(), line)) {
      String message = line;
      for (JsonToken token = entry.nextToken(); token != null; token = entry.nextToken()) {
        if (token != JsonToken.VALUE_STRING) {
          continue;
        }
        if (List.of("log", "message", "MESSAGE", "msg")
            .contains(String.valueOf(entry.currentName()))) {
          message = entry.getString().strip();
        } else {
          others.append(entry.getString()).append(' ');
        }
      }
      return others + message;
    } catch (JacksonException notJson) {
      return line;
    }
  }
}
