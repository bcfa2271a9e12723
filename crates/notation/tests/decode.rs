use hiptrix_notation::{MAX_INPUT_BYTES, decode};

#[test]
fn unicode_is_read_with_or_without_a_bom() {
    let text = "●○\r\n○●";
    for saved in [text.to_owned(), format!("\u{FEFF}{text}")] {
        let utf16 = |order: fn(u16) -> [u8; 2]| saved.encode_utf16().flat_map(order).collect();
        for bytes in [saved.clone().into_bytes(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)]
        {
            assert_eq!(decode(&bytes).as_deref(), Ok(text));
        }
    }
}

#[test]
fn other_text_is_windows_1252() {
    assert_eq!(decode(b"c3\x96b3").as_deref(), Ok("c3–b3"));
}

#[test]
fn binary_files_are_refused_with_advice() {
    for bytes in [&b"PK\x03\x04\x14\0"[..], b"\x89PNG\r\n\x1A\n\0\0\0\r"] {
        assert!(decode(bytes).unwrap_err().to_string().contains("CSV"));
    }
}

#[test]
fn the_size_limit_is_exact() {
    assert!(decode(&vec![b'x'; MAX_INPUT_BYTES]).is_ok());
    assert!(decode(&vec![b'x'; MAX_INPUT_BYTES + 1]).is_err());
}
