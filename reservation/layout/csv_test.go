package layout_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"parklock/reservation"
	"parklock/reservation/layout"
)

func TestCSVAsPeopleSaveIt(t *testing.T) {
	const clean = "id,level,zone,features\n007,1,Süd,ev\n008,2,Süd,\n"
	want := slots{{ID: "007", Level: "1", Zone: "Süd", Features: []string{"ev"}}, {ID: "008", Level: "2", Zone: "Süd"}}
	replace := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(clean) }
	for name, file := range map[string]string{
		"clean":              clean,
		"byte-order mark":    "\ufeff" + clean,
		"CRLF":               replace("\n", "\r\n"),
		"CR":                 replace("\n", "\r"),
		"semicolons":         replace(",", ";"),
		"tabs":               replace(",", "\t"),
		"separator hint":     "sep=;\n" + replace(",", ";"),
		"padding":            replace(",", " ,\u00a0"),
		"invisible marks":    replace("007", "\u200e007\u200b"),
		"decomposed accent":  replace("ü", "u\u0308"),
		"empty rows":         replace("\n", ",,\n\n,,,\n"),
		"empty first column": "," + replace("\n0", "\n,0"),
		"short row":          replace("Süd,\n", "Süd\n"),
		"title":              "Bays, 6\" kerb\nLevel,all\n\n" + clean,
		"forced text":        replace("007", `"=""007"""`),
		"decimal format":     replace(",1,", ",1.0,", ",2,", ",2.0,"),
		"code fence":         "```csv\n" + clean + "```\n",
		"footer":             clean + "Total,2\nSource: survey\n",
		"repeated header":    replace("008", "ID,Level,Zone,Features\n008"),
		"other headers":      "No,Bay No.,FLOOR,Section (sign),Amenities\n1,007,1,Süd,EV charging\n2,008,2,Süd,n/a\n",
		"yes/no columns":     "id,level,zone,EV?,is_disabled\n007,1,Süd,TRUE,no\n008,2,Süd,,0\n",
		"type column":        "id,level,zone,type\n007,1,Süd,Electric\n008,2,Süd,Standard\n",
		"Chinese headers":    "序号,车位编号,楼层,区域,是否充电\n1,007,1,Süd,是\n2,008,2,Süd,否\n",
		"location in words":  "id,level,zone,ev,location,area\n007,1,Süd,x,by the lift,12.5\n008,2,Süd,,\"3, 12\",12.5\n",
	} {
		t.Run(name, func(t *testing.T) {
			lot, _ := mustImport(t, file, nil, options{})
			require.Equal(t, want, lot.Slots)
			require.Nil(t, lot.Location)
		})
	}
}

func TestCSVReportsWhatItLeavesOutOrDoubts(t *testing.T) {
	_, report := mustImport(t, "id,zone,type,owner\n1,A,VIP,x\nUpstairs\n2,A,ev,y\nTotal,2\n", nil, options{})
	require.Equal(t, []layout.Skipped{{Where: "line 5", Reason: "it is a total"}}, report.Skipped)
	for _, note := range []string{`not used: "owner"`, `not known features: "vip"`, "nothing but an id: 1, first on line 3", "blank zone: 1, first on line 3"} {
		require.Contains(t, notes(report), note)
	}
}

func TestOnlyDatabaseKeysGetLabels(t *testing.T) {
	const file = "id\nvisitor-001\n4000000017\n"
	lot, _ := mustImport(t, file, nil, options{})
	require.Equal(t, map[string]string{"visitor-001": "", "4000000017": "1"}, shown(lot))
	lot, _ = mustImport(t, file, lot, options{LabelColumn: "id"})
	require.Equal(t, "4000000017", shown(lot)["4000000017"])
}

func TestFeatureLists(t *testing.T) {
	for cell, want := range map[string][]string{
		"Disabled; EV; electric": {"accessible", "ev"},
		"ev accessible":          {"accessible", "ev"},
		"充电、无障碍，亲子":              {"accessible", "ev", "family"},
		"['ev', 'Near lift']":    {"ev", "near lift"},
		"no ev":                  {"no ev"},
		"none":                   nil,
	} {
		lot, _ := mustImport(t, "id\tfeatures\n1\t"+cell, nil, options{})
		require.Equal(t, want, lot.Slots[0].Features, cell)
	}
}

func TestCSVPositions(t *testing.T) {
	for _, file := range []string{
		"id,lat,lon\n1,-45.0,7.0\n2,-44.9999,7.0001",
		"id;Longitude (°);Latitude (°)\n1;7;-45\n2;7,0001;−44,9999",
		"id,lat,lng\n1,45° S,7° E\n2,44.9999S,7.0001E",
		"id,location\n1,\"-45.0, 7.0\"\n2,\"(-44.9999,7.0001)\"",
		"id,WKT\n1,POINT (7 -45)\n2,POINT(7.0001 -44.9999)",
	} {
		lot, _ := mustImport(t, file, nil, options{})
		require.Equal(t, &reservation.Coordinates{Lat: -45, Lon: 7}, lot.Location, file)
		require.Equal(t, slots{{ID: "1", At: &reservation.Point{0, 0}}, {ID: "2", At: &reservation.Point{7.88, 11.11}}}, lot.Slots, file)
	}
}

func TestFlagsNameColumns(t *testing.T) {
	const file = "Export\nSensorKey,Sign,Tier,Block,Extras,Where\n90,P1,B2,,vip,\"45.0, 7.0\"\n"
	requireRefusal(t, file, options{}, `"SensorKey", "Sign", "Tier"`, "--id-column")
	requireRefusal(t, file, options{IDColumn: "SensorKey", ZoneColumn: "Blok"}, `--zone-column "Blok"`, `"Block"`)
	lot, _ := mustImport(t, file, nil, options{
		IDColumn: "sensor key", LabelColumn: "Sign", LevelColumn: "Tier", ZoneColumn: "Block", FeaturesColumn: "Extras", LocationColumn: "Where",
	})
	require.Equal(t, slots{{ID: "90", Label: "P1", Level: "B2", Features: []string{"vip"}, At: &reservation.Point{}}}, lot.Slots)
}

func TestEncodings(t *testing.T) {
	for encoding, c := range map[string]struct{ file, id string }{
		"gbk":          {"\xb3\xb5\xce\xbb\xba\xc5\n\xb6\xab1\n", "东1"},
		"windows-1252": {"id\nS\xfcd\n", "Süd"},
		"utf-16":       {"\xff\xfei\x00d\x00\n\x007\x00", "7"},
	} {
		requireRefusal(t, c.file, options{}, "not UTF-8", "--encoding")
		lot, _ := mustImport(t, c.file, nil, options{Encoding: encoding})
		require.Equal(t, slots{{ID: c.id}}, lot.Slots)
	}
	requireRefusal(t, "id\n1", options{Encoding: "ansi"}, `--encoding "ansi"`)
}

func TestCSVRefusals(t *testing.T) {
	for file, parts := range map[string][]string{
		"":                                      {"empty", "--levels"},
		"PK\x03\x04\x14\x00":                    {".xlsx", "CSV UTF-8"},
		"\x89PNG\r\n\x00":                       {"not UTF-8", "CSV UTF-8"},
		"<?xml version='1.0'?><kml/>":           {"XML", "GeoJSON"},
		"id,zone\n":                             {"no bays"},
		"Title\n\nid,x\nA,\"a\nb\"\nA,c":        {"line 6", `"A"`, "line 4"},
		"id,zone\n1,A\n,B":                      {"line 3", "no id"},
		"id,zone\n1,A,B":                        {"line 2", `"B"`, "quotes"},
		"id,note\n1,\"open\n2,x":                {"line 2", "quote"},
		"id,ev\n1,maybe":                        {"line 2", `"maybe"`, "yes, no"},
		"id\n1.23457E+11":                       {"line 2", "1.23457E+11", "as text"},
		"id,features\n1,#N/A":                   {"line 2", "#N/A"},
		"id,zone,Zone\n1,A,B":                   {"--zone-column"},
		"id,lat\n1,45":                          {"--lon-column"},
		"id,lat,lon\n1,145.1,-37.8":             {"line 2", `"145.1"`, "longitude"},
		"id,lat,lon\n1,NaN,7":                   {"line 2", `"NaN"`},
		"id,lat,lon\n1,45,":                     {"line 2", "longitude"},
		"id,lat,lon\n1,45,7\n2,0,0\n3,45,7.001": {"line 3", "km from the other bays"},
		"id;gps\n1;45.0, 7.0\n2;roof":           {"line 3", `"roof"`},
		"id\n" + strings.Repeat("x", 65):        {"line 2", "64"},
		"id\n" + strings.Repeat("1\n", 50_100):  {"at most 50000"},
		"id\n1" + strings.Repeat(",x", 300):     {"line 2", "256 columns"},
	} {
		requireRefusal(t, file, options{}, parts...)
	}
}
