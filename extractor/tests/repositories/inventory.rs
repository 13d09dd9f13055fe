//! Languages, modules, roles and limitations.

use seep_extractor::{Error, Options, Role, extract};

use crate::support::{CLASS, Folder, everything, extract_with, limitation, record};

/// Each path with its language, role and module.
const LAYOUT: &str = "
    README.md                                      markdown  documentation  .
    LICENSE-binary                                 text      documentation  .
    Dockerfile.debug                               dockerfile configuration .
    logo.png                                       binary    binary         .
    gradlew                                        text      vendored       .
    bin/server-start.sh                            shell     production     .
    release.sh                                     shell     tooling        .
    config/server.properties                       properties configuration .
    core/src/main/java/com/example/test/Probe.java java      production     core
    core/src/main/java/com/example/SpeedTest.java  java      production     core
    core/src/main/scala/Broker.scala               scala     production     core
    core/src/test/java/Helper.java                 java      test           core
    io/fs/src/test/java/org/a/TestFs.java          java      test           io/fs
    core/src/test/resources/input.txt              text      test           core
    core/src/integrationTest/java/Flow.java        java      test           core
    core/src/jmh/java/Copy.java                    java      tooling        core
    core/target/generated-sources/Wire.java        java      generated      core
    examples/src/main/java/Hello.java              java      tooling        examples
    java/org/acme/tools/vendor/Price.java          java      production     .
    java/org/acme/Latest.java                      java      production     .
    test/org/acme/TestPrice.java                   java      test           .
    loose/PriceTest.java                           java      test           .
    third_party/json/src/Parser.java               java      vendored       .
    third_party/json/test/Suite.java               java      test           .
    src/Shop/Shop.csproj                           msbuild   configuration  src/Shop
    src/Shop/Tools/Samples/Audio.CS                csharp    production     src/Shop
    src/Shop/Form.Designer.cs                      csharp    generated      src/Shop
    src/Shop/obj/Debug/Info.cs                     csharp    generated      src/Shop
    src/Shop.UnitTests/Cart.cs                     csharp    test           .
    src/Shop.Benchmarks/Cart.cs                    csharp    tooling        .
    docs/Snippet.cs                                csharp    tooling        .
    docs/index.html                                html      documentation  .";

#[test]
fn conventions_give_each_path_its_language_role_and_module() {
    let lines = LAYOUT.trim().lines();
    let rows: Vec<Vec<_>> = lines
        .map(|line| line.split_whitespace().collect())
        .collect();
    let files: Vec<_> = rows.iter().map(|row| (row[0], "")).collect();
    let database = Folder::with(&files).extract();
    for row in rows {
        let record = record(&database, row[0]);
        let found = [
            &record.path,
            &record.language,
            record.role.name(),
            &record.module,
        ];
        assert_eq!(found[..], row[..]);
    }
}

/// Checks rows of a path, its role and perhaps its package. The files make up one repository.
fn check_roles(table: &str) {
    let rows = table.trim().lines();
    let rows: Vec<Vec<_>> = rows.map(|row| row.split_whitespace().collect()).collect();
    let folder = Folder::with(&[]);
    for row in &rows {
        let package = row.get(2).map(|name| format!("package {name};"));
        folder.write(row[0], package.unwrap_or_default());
    }
    let database = folder.extract();
    for row in &rows {
        assert_eq!(record(&database, row[0]).role.name(), row[1], "{}", row[0]);
    }
}

#[test]
fn a_project_at_the_root_claims_its_folders() {
    check_roles(
        "Shop.csproj              configuration
         Tools/Saw.cs             production
         Models/BloodTest.cs      production
         Samples/Audio.cs         production
         tests/Unit/Unit.csproj   test
         tests/Shared/Helper.cs   test",
    );
    check_roles(
        "Assets/Scripts/Player.cs  production
         Assets/Tests/Jumping.cs   test",
    );
}

#[test]
fn a_package_is_no_layout() {
    check_roles(
        "src/it/acme/shop/A.java       production  it.acme.shop
         src/se/acme/tools/A.java      production  se.acme.tools
         src/lab/samples/A.java        production  lab.samples
         src/lab/test/A.java           production  lab.test
         src/lab/thirdparty/A.java     production  lab.thirdparty
         src/it/java/it/acme/A.java    test        it.acme
         test/se/acme/A.java           test        se.acme
         test/unit/A.java              test        test.unit
         examples/se/acme/A.java       tooling     se.acme",
    );
}

#[test]
fn a_module_is_demoted_only_by_its_whole_name() {
    check_roles(
        "ab-testing-service/src/main/java/A.java      production
         ab-testing/src/main/java/A.java              production
         sample-tracker/src/main/java/A.java          production
         sample-store/src/main/java/A.java            production
         blood-tests/src/main/java/A.java             production
         post-it/src/main/java/A.java                 production
         shop-core/src/main/java/A.java               production
         shop-test-results/src/main/java/A.java       production
         Lab.Samples.Tracking/A.cs                    production
         shop-integration-tests/src/main/java/A.java  test
         shop-it/src/main/java/A.java                 test
         test-utils/src/main/java/A.java              test
         testsuite-http/src/main/java/A.java          test
         Shop.Tests.Common/A.cs                       test
         Billing.Api.ContractTests/A.cs               test
         shop-examples/src/main/java/A.java           tooling
         jmh-benchmarks/src/main/java/A.java          tooling",
    );
}

#[test]
fn attributes_and_headers_mark_generated_and_vendored_code() {
    let attributes = "lib/** linguist-vendored\nlib/Own.java -linguist-vendored\n\
                      *Wire.java text linguist-generated=true\n";
    let database = Folder::with(&[
        (".gitattributes", attributes),
        (
            "app/.editorconfig",
            "[*.{Auto,Made}.cs]\ngenerated_code = true\n",
        ),
        ("Cart.Auto.cs", CLASS),
        ("app/deep/Cart.Auto.cs", CLASS),
        ("app/OrderWire.java", CLASS),
        (
            "app/Rpc.java",
            "// Generated by the protocol buffer compiler.\nclass Rpc {}",
        ),
        ("lib/json/Parser.java", CLASS),
        ("lib/Own.java", CLASS),
    ])
    .extract();
    for (path, role) in [
        ("Cart.Auto.cs", Role::Production),
        ("app/deep/Cart.Auto.cs", Role::Generated),
        ("app/OrderWire.java", Role::Generated),
        ("app/Rpc.java", Role::Generated),
        ("lib/json/Parser.java", Role::Vendored),
        ("lib/Own.java", Role::Production),
    ] {
        assert_eq!(record(&database, path).role, role, "{path}");
    }
    assert_eq!(
        record(&database, "app/Rpc.java").generator.as_deref(),
        Some("protoc")
    );
    assert_eq!(
        record(&database, "lib/json/Parser.java")
            .component
            .as_deref(),
        Some("lib/json")
    );
}

#[test]
fn the_last_matching_override_gives_the_role() {
    let folder = Folder::with(&[("tools/A.java", CLASS), ("tools/BIT.java", CLASS)]);
    let mut options = Options {
        roles: vec![
            ("tools/".into(), Role::Production),
            ("*IT.java".into(), Role::Test),
        ],
        ..Options::default()
    };
    let database = extract_with(&folder.snapshot(), &options);
    let roles = database.inventory().iter().map(|record| record.role);
    assert!(roles.eq([Role::Production, Role::Test]));

    options.roles.push(("[".into(), Role::Test));
    let error = extract(&folder.snapshot(), &options, &|_| {}).unwrap_err();
    assert!(matches!(error, Error::BadGlob { glob, .. } if glob == "["));
}

#[test]
fn a_skipped_folder_is_listed_and_gives_no_facts() {
    let folder = Folder::with(&[("stubs/A.java", CLASS), ("stubs/pom.xml", "<project/>")]);
    let options = Options {
        skipped: vec!["stubs".into()],
        ..Options::default()
    };
    let database = extract_with(&folder.snapshot(), &options);
    let source = record(&database, "stubs/A.java");
    assert_eq!((source.language.as_str(), source.lines), ("java", 3));
    for relation in ["location", "build_file"] {
        assert!(database.relation(relation).unwrap().is_empty());
        assert!(!folder.extract().relation(relation).unwrap().is_empty());
    }
}

#[test]
fn a_bad_file_is_limited_with_its_reason() {
    let large = CLASS.repeat(10);
    let files = [
        ("Good.java", CLASS, "none"),
        ("Empty.cs", "", "none"),
        ("Broken.java", "class A {\n  void run( {\n}\n", "syntax"),
        ("Large.java", &large, "over-limit"),
        ("Blob.java", "\0\0\0\x01\x02\x03", "not-text"),
        ("Main.kt", "fun main() {}", "no-extractor"),
        ("start", "#!/usr/bin/env bash\n", "no-extractor"),
        (
            "data.zip",
            "version https://git-lfs.github.com/spec/v1\nsize 5\n",
            "lfs-pointer",
        ),
        ("pom.xml", "<project>", "syntax"),
    ];
    let options = Options {
        max_file_bytes: 200,
        ..Options::default()
    };
    let folder = Folder::with(&files.map(|(path, text, _)| (path, text)));
    let database = extract_with(&folder.snapshot(), &options);
    for (path, _, kind) in files {
        assert_eq!(limitation(&database, path), kind, "{path}");
    }
    assert_eq!(record(&database, "Large.java").lines, 30);
}

#[test]
fn every_encoding_and_line_end_gives_the_same_facts() {
    let text = "// café\nclass A {\n  string é = \"€\"; void Run() { new B().Go(é); }\n}\n";
    let facts = |bytes: &[u8]| {
        let folder = Folder::with(&[]);
        folder.write("A.java", bytes);
        folder.write("A.cs", bytes);
        everything(&folder.extract())
    };
    let expected = facts(text.as_bytes());
    let (crlf, cr) = (text.replace('\n', "\r\n"), text.replace('\n', "\r"));
    let marked = format!("\u{feff}{crlf}");
    for bytes in [
        marked.as_bytes().to_vec(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        encoding_rs::WINDOWS_1252.encode(&cr).0.into_owned(),
    ] {
        assert_eq!(facts(&bytes), expected);
    }
}

#[test]
fn a_character_that_ends_in_a_backslash_does_not_break_its_literal() {
    use encoding_rs::{BIG5, GBK, SHIFT_JIS};
    let folder = Folder::with(&[]);
    let mut files = 0;
    for encoding in [SHIFT_JIS, GBK, BIG5] {
        for letter in '\u{3000}'..'\u{9fff}' {
            if encoding.encode(&letter.to_string()).0.ends_with(b"\\") {
                let text = format!("class A {{ void run() {{\n say(\"{letter}\");\n go(); }} }}\n");
                let extension = ["java", "cs"][files % 2];
                folder.write(format!("{files}.{extension}"), encoding.encode(&text).0);
                files += 1;
            }
        }
    }
    let database = folder.extract();
    assert!(files > 200);
    for record in database.inventory() {
        assert_eq!(record.limitation, None, "{}", record.path);
    }
}
