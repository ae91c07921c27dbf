import java.io.*;
import java.nio.file.*;
import java.util.*;
import org.apache.lucene.analysis.*;
import org.apache.lucene.analysis.custom.CustomAnalyzer;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;
import org.apache.lucene.document.*;
import org.apache.lucene.index.*;
import org.apache.lucene.search.*;
import org.apache.lucene.store.*;
import org.apache.lucene.util.QueryBuilder;

/** Answers each line of tab-separated arguments with one line: "ok" and the results, or "error" and the cause. */
public class Lucene {
  static final Map<String, Analyzer> analyzers = new HashMap<>();
  static Analyzer preceding;
  static IndexSearcher searcher;

  /** Elasticsearch parses synonym rules with the stages that come before the filter. */
  public static class Preceding extends DelegatingAnalyzerWrapper {
    public Preceding() {
      super(PER_FIELD_REUSE_STRATEGY);
    }

    protected Analyzer getWrappedAnalyzer(String field) {
      return preceding;
    }
  }

  public static void main(String[] arguments) throws IOException {
    var input = new BufferedReader(new InputStreamReader(System.in, "UTF-8"));
    var output = new PrintStream(System.out, true, "UTF-8");
    for (String line; (line = input.readLine()) != null; ) {
      var cells = List.of(line.split("\t"));
      try {
        output.println("ok\t" + String.join("\t", run(cells.get(0), cells.get(1), cells.subList(2, cells.size()))));
      } catch (Exception error) {
        output.println("error\t" + (error + " " + error.getCause()).replace('\n', ' '));
      }
    }
  }

  static List<String> run(String command, String name, List<String> rest) throws IOException {
    var results = new ArrayList<String>();
    var analyzer = analyzers.get(name);
    if (command.equals("analyzer")) {
      preceding = null;
      var stages = rest.subList(1, rest.size());
      if (stages.get(stages.size() - 1).contains("Preceding")) {
        preceding = build(rest.get(0), stages.subList(0, stages.size() - 1));
      }
      analyzers.put(name, build(rest.get(0), stages));
    } else if (command.equals("tokens")) {
      try (var stream = analyzer.tokenStream("text", rest.get(0))) {
        var term = stream.addAttribute(CharTermAttribute.class);
        for (stream.reset(); stream.incrementToken(); ) results.add(term.toString());
        stream.end();
      }
    } else if (command.equals("index")) {
      var directory = new ByteBuffersDirectory();
      try (var writer = new IndexWriter(directory, new IndexWriterConfig(analyzer))) {
        for (var text : rest) writer.addDocument(List.of(new TextField("text", text, Field.Store.NO)));
      }
      searcher = new IndexSearcher(DirectoryReader.open(directory));
    } else {
      var builder = new QueryBuilder(analyzer);
      var query = command.equals("phrase")
          ? builder.createPhraseQuery("text", rest.get(0))
          : builder.createBooleanQuery("text", rest.get(0), BooleanClause.Occur.MUST);
      if (query != null) {
        for (var hit : searcher.search(query, searcher.getIndexReader().maxDoc()).scoreDocs) results.add("" + hit.doc);
      }
    }
    return results;
  }

  /** A stage is its kind, its factory's name, then the factory's options as name, value, name, value. */
  static Analyzer build(String folder, List<String> stages) throws IOException {
    var builder = CustomAnalyzer.builder(Path.of(folder));
    for (var stage : stages) {
      var words = stage.split(" ");
      var options = Arrays.copyOfRange(words, 2, words.length);
      if (words[0].equals("charFilter")) builder.addCharFilter(words[1], options);
      else if (words[0].equals("tokenizer")) builder.withTokenizer(words[1], options);
      else builder.addTokenFilter(words[1], options);
    }
    return builder.build();
  }
}
