use hiptrix_notation::{MAX_INPUT_BYTES, decode, plain, read_pieces};

fn in_utf16(text: &str) -> [Vec<u8>; 2] {
    [u16::to_le_bytes, u16::to_be_bytes].map(|order| text.encode_utf16().flat_map(order).collect())
}

#[test]
fn unicode_is_read_by_its_byte_order_mark() {
    let text = "●○\r\n○●";
    let marked = format!("\u{FEFF}{text}");
    for bytes in in_utf16(&marked).into_iter().chain([marked.into(), text.into()]) {
        assert_eq!(decode(&bytes), text);
    }
}

#[test]
fn plain_utf16_needs_no_mark() {
    for bytes in in_utf16("x.\r\n.x") {
        assert_eq!(decode(&bytes), "x.\r\n.x");
    }
}

#[test]
fn excel_on_windows_is_read() {
    assert_eq!(decode(b"c3\x96b3"), "c3–b3");
    assert_eq!(decode(b"f6\xD7a3, c1\xD7e4"), "f6×a3, c1×e4");
    assert_eq!(
        decode(b"2\xD72=4;a1\r\n4\xF72=2;b1\r\n2\xB2=4;c1"),
        "2×2=4;a1\r\n4÷2=2;b1\r\n2²=4;c1"
    );
    for (bytes, board) in [
        (&b"x;\xB7;x\r\n\xB7;x;\xB7\r\n"[..], "x.x/.x."),
        (b"\xD7,\xB7,\xD7\r\n\xB7,\xD7,\xB7\r\n", "x.x/.x."),
        (b"x\xB7x\xB7/xxx\xB7", "x.x./xxx."),
        (b"x\xA0.\xA0x\r\n.\xA0x\xA0.", "x.x/.x."),
        (b"R\xE4tsel;;\r\nx;.;x\r\n", "x.x"),
    ] {
        let read = read_pieces(&decode(bytes)).map(|grid| grid.to_string());
        assert_eq!(read.as_deref(), Ok(board), "{}", decode(bytes));
    }
}

#[test]
fn binary_files_are_refused_with_advice() {
    for bytes in [&b"PK\x03\x04\x14\0"[..], b"\x89PNG\r\n\x1A\n\0\0\0\r\x02"] {
        assert!(read_pieces(&decode(bytes)).unwrap_err().to_string().contains("CSV"));
    }
}

#[test]
fn the_size_limit_is_exact() {
    let padded = |length: usize| format!("x.{}", " ".repeat(length - 2));
    assert!(read_pieces(&padded(MAX_INPUT_BYTES)).is_ok());
    assert!(read_pieces(&padded(MAX_INPUT_BYTES + 1)).is_err());
}

#[test]
fn digits_of_any_script_are_plain() {
    // The mathematical digits are five sets with no gap between them.
    for digits in ["٠٤٩", "۰۴۹", "०४९", "๐๔๙", "０４９", "𝟎𝟒𝟗", "𝟶𝟺𝟿"]
    {
        assert_eq!(String::from_iter(digits.chars().filter_map(plain)), "049", "{digits}");
    }
    assert_eq!(plain('²'), Some('²'));
}
