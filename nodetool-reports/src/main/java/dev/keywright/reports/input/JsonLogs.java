package dev.keywright.reports.input;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.List;

/**
 * Log entries wrapped in JSON, as Docker's log files, journalctl -o json and Logstash write them.
 */
final class JsonLogs {
  private static final JsonFactory JSON = new JsonFactory();

  private JsonLogs() {}

  /** The message and, before it, the entry's other texts; or the line itself if it is not JSON. */
  static String message(String line) {
    var others = new StringBuilder();
    try (JsonParser entry = JSON.createParser(line)) {
      String message = line;
      for (JsonToken token = entry.nextToken(); token != null; token = entry.nextToken()) {
        if (token != JsonToken.VALUE_STRING) {
          continue;
        }
        if (List.of("log", "message", "MESSAGE", "msg")
            .contains(String.valueOf(entry.currentName()))) {
          message = entry.getText().strip();
        } else {
          others.append(entry.getText()).append(' ');
        }
      }
      return others + message;
    } catch (IOException notJson) {
      return line;
    }
  }
}
