#include "engine/io/read/published_examples.h"

namespace dyadic {
namespace {

// The S-boxes are runs of hex digits, with one or two to an entry. Their values and their bit order are those of
// SageMath 9.5's catalogue.
constexpr PublishedExample catalogue[] = {
    {"aes", "8 to 8 bits, AES: FIPS 197", Format::table,
     "637c777bf26b6fc53001672bfed7ab76ca82c97dfa5947f0add4a2af9ca472c0b7fd9326363ff7cc34a5e5f171d83115"
     "04c723c31896059a071280e2eb27b27509832c1a1b6e5aa0523bd6b329e32f8453d100ed20fcb15b6acbbe394a4c58cf"
     "d0efaafb434d338545f9027f503c9fa851a3408f929d38f5bcb6da2110fff3d2cd0c13ec5f974417c4a77e3d645d1973"
     "60814fdc222a908846eeb814de5e0bdbe0323a0a4906245cc2d3ac629195e479e7c8376d8dd54ea96c56f4ea657aae08"
     "ba78252e1ca6b4c6e8dd741f4bbd8b8a703eb5664803f60e613557b986c11d9ee1f8981169d98e949b1e87e9ce5528df"
     "8ca1890dbfe6426841992d0fb054bb16"},
    {"present", "4 to 4 bits, PRESENT: Bogdanov et al., CHES 2007", Format::table, "c56b90ad3ef84712"},
    {"printcipher", "3 to 3 bits, PRINTcipher: Knudsen et al., CHES 2010", Format::table, "0001030607040502"},
    {"skinny-4", "4 to 4 bits, SKINNY-64: Beierle et al., CRYPTO 2016", Format::table, "c6901a2b385d4e7f"},
    {"skinny-8", "8 to 8 bits, SKINNY-128: Beierle et al., CRYPTO 2016", Format::table,
     "654c6a424b63436b55755a7a53735b7b358c3a818933803b9525982a9023992be5cce8c1c9e0c0e9d5f5d8f8d0f0d9f9"
     "a51ca8121ba013a905b50ab803b00bb932883c858d34843d91229c2c94249d2d624a6c454d64446d52725c7c54745d7d"
     "a11aac151da414ad02b10cbc04b40dbde1c8ecc5cde4c4edd1f1dcfcd4f4ddfd368e38828b30833996269a2893209b29"
     "664e6841496040695676587850705979a61eaa1119a310ab06b608ba00b309bbe6ceeac2cbe3c3ebd6f6dafad3f3dbfb"
     "318a3e868f37873f92219e2e97279f2f61486e464f67476f51715e7e57775f7fa218ae161fa717af01b20ebe07b70fbf"
     "e2caeec6cfe7c7efd2f2defed7f7dfff"},
    {"prince", "4 to 4 bits, PRINCE: Borghoff et al., ASIACRYPT 2012", Format::table, "bf32ac916780e5d4"},
    {"midori-sb0", "4 to 4 bits, Midori Sb0: Banik et al., ASIACRYPT 2015", Format::table, "cad3ebf789150246"},
    {"piccolo", "4 to 4 bits, Piccolo: Shibutani et al., CHES 2011", Format::table, "e4b238091a7f6c5d"},
    {"rectangle", "4 to 4 bits, RECTANGLE: Zhang et al., 2015", Format::table, "65ca1e79b03d8f42"},
    {"twine", "4 to 4 bits, TWINE: Suzaki et al., SAC 2012", Format::table, "c0fa2b9583d71e64"},
    {"lblock-0", "4 to 4 bits, LBlock s0: Wu and Zhang, ACNS 2011", Format::table, "e9f0d4ab128376c5"},
    {"serpent-0", "4 to 4 bits, Serpent S0: Anderson, Biham and Knudsen, 1998", Format::table, "38f1a65bed42709c"},
    {"magma-1", "4 to 4 bits, the first of Magma: GOST R 34.12-2015", Format::table, "c462a5b9e8d703f1"},
    {"elephant", "4 to 4 bits, Elephant: Beyne et al., NIST lightweight finalist", Format::table, "edb0214f7a859c36"},
    {"ascon", "5 to 5 bits, Ascon: Dobraunig et al., NIST lightweight winner", Format::table,
     "040b1f141a1509021b0508121d03061c1e13070e000d1118100c0119160a0f17"},
    {"sc2000-5", "5 to 5 bits, SC2000 S5: Shimoyama et al., FSE 2001", Format::table,
     "141a071f130c0a0f161e0d0e041809121b0b01150610021c1705080300111d19"},
    {"sc2000-6", "6 to 6 bits, SC2000 S6: Shimoyama et al., FSE 2001", Format::table,
     "2f3b192a0f171c271a2624133c181d38253f143d37021e2c090a06163530330b3e3423120e2e003611281b041f08050c"
     "0310292221072d31323a01152b39200d"},
    {"shamash", "5 to 5 bits, Shamash: Penazzi and Montes, 2019", Format::table,
     "100e0d020b11151e0718121c1a010c061f1900171416081b04031305090a1d0f"},
    {"apn-6", "6 to 6 bits, the 6-bit APN permutation: Browning, Dillon, McQuistan and Wolfe, 2009", Format::table,
     "0036300d0f123523193f2d34031429213b2402220a0839253c132a0e321a3a18271b1511101d013e2f283338072b2c26"
     "1f0b041c3d2e0531090617201e0c3716"},
    {"sm4", "8 to 8 bits, SM4: GB/T 32907", Format::table,
     "d690e9fecce13db716b614c228fb2c052b679a762abe04c3aa441326498606999c4250f491ef987a33540b43edcfac62"
     "e4b31ca9c908e89580df94fa758f3fa64707a7fcf37317ba83593c19e6854fa8686b81b27164da8bf8eb0f4b70569d35"
     "1e240e5e6358d1a225227c3b01217887d40046579fd327524c3602e7a0c4c89eeabf8ad240c738b5a3f7f2cef96115a1"
     "e0ae5da49b341a55ad933230f58cb1e31df6e22e8266ca60c02923ab0d534e6fd5db3745defd8e2f03ff6a726d6c5b51"
     "8d1baf92bbddbc7f11d95c411f105ad80ac13188a5cd7bbd2d74d012b8e5b4b08969974a0c96777e65b9f109c56ec684"
     "18f07dec3adc4d2079ee5f3ed7cb3948"},
    {"kuznyechik", "8 to 8 bits, Kuznyechik: GOST R 34.12-2015", Format::table,
     "fceedd11cf6e3116fbc4fada23c5044de977f0db932e99ba1736f1bb14cd5fc1f918655ae25cef21811c3c428b018e4f"
     "058402aee36a8fa0060bed987fd4d31feb342c51eac848abf22a68a2fd3aceccb5700e56080c7612bf7213479cb75d87"
     "15a19629107b9ac7f391786f9d9eb2b13275193dff358a7e6d54c680c3bd0d57dff524a93ea843c9d779d6f67c22b903"
     "e00fecde7a94b0bcdce828504e330a4aa79760731e0062441ab83882649f2641ad454692275e552f8ca3a57d69d5953b"
     "0758b34086ac1df730376be488d9e789e11b83494c3ff8fe8d53aa90cad88561207167a42d2b095bcb9b25d0bee56c52"
     "59a674d2e6f4b4c0d166afc2394b63b6"},
    {"clefia-0", "8 to 8 bits, CLEFIA S0: Shirai et al., FSE 2007", Format::table,
     "5749d1c62f3374fb956d82ea0eb0a81c28d04b925cee85b1c40a763d63f917afbfa11965f77a322006cee4839d5b4cd8"
     "425d2ee8d49b0f133c8967c071aab6f5a4befd8c120097da78e1cf6b394355263098ccddeb54b38f4e16fa22a5770961"
     "d62a533745c16caeef7008998b1df2b4e9c79f4a3125fe7cd3a2bd561488600bcde234509edc11052bb7a948ff668a73"
     "037586f16aa740c2b92cdb1f58943eedfc1ba004b88de6596293357eca21df4715f3ba7fa669c84d873b9c01e0de2452"
     "7b0c681e80b25ae7add523f4463f91c96e8472bb0d18d996f05f41ac27c5e33a816f07a379f62d381a445eb5d2eccb90"
     "9a36e529c34fab6451f810d7bc027d8e"},
    {"whirlpool", "8 to 8 bits, Whirlpool: Barreto and Rijmen, 2003", Format::table,
     "1823c6e887b8014f36a6d2f5796f915260bc9b8ea30c7b351de0d7c22e4bfe57157737e59ff04ada58c9290ab1a06b85"
     "bd5d10f4cb3e0567e427418ba77d95d8fbee7c66dd17479eca2dbf07ad5a83336302aa71c81949d9f2e35b889a2632b0"
     "e90fd580becd3448ff7a905f20681aaeb454932264f173124008c3ecdba18d3d9700cf2b7682d61bb5af6a5045f330ef"
     "3f55a2ea65ba2fc0de1cfd4d9275068ab2e60e1f62d4a896f9c525598472394c5e78388cd1a5e261b3219c1e43c7fc04"
     "51996d0dfadf7e243babce118f4eb7eb3c8194f7b9132cd3e76ec40356447fa92abbc153dc0b9d6c3174f646ac8914e1"
     "163a690970b6d0edcc4298a4285cf886"},
    {"skipjack", "8 to 8 bits, the F-table of Skipjack: NSA, 1998", Format::table,
     "a3d70983f848f6f4b321157899b1aff9e72d4d8ace4cca2e5295d91e4e3844280adf02a017f1606812b77ac3e9fa3d53"
     "96846bbaf2639a197caee5f5f7166aa239b67b0fc193811beeb41aead0912fb855b9da853f41bfe05a58805f660bd890"
     "35d5c0a733066569450094566d989b7697fcb2c2b0fedb20e1ebd6e4dd474a1d42ed9e6e493ccd4327d207d4dec76718"
     "89cb301f8dc68faac874dcc95d5c31a47088612c9f0d2b8750825464267d0340344b1c73d1c4fd3bccfb7fabe63e5ba5"
     "ad04239c145122f02979717eff8c0ee20cefbc72756f37a1ecd38e628b8610e8087711be924f24c532369dcff3a6bbac"
     "5e6ca9135725b5e3bda83a0105592a46"},
    {"cmea", "8 to 8 bits, the CaveTable of CMEA: TIA IS-54", Format::table,
     "d9235fe6ca6897b07bf20c3411a58d4e0a46778d109f5e62f134eca5c9b3d82b5947e3d2ffae64ca158b7d3821bc9600"
     "4956231597e4cb6ff2703c88bad10daee238ba449f835d1cdeabc765f176092086bd0af13ca72993cb455fe8107462de"
     "b87780d11226ac6de9cff3543a0b954eb130a496f857498e051f627cc32bdaedbb860d7a97136c4e5130e5f22fd8c4a9"
     "9176f01743382984a2dbef655eca0dbce7fad8816f001442257c5dc99eb633ab5a6f9bd9fe7144c537a2882d00b613ec"
     "4e96a85ab5d7c38d3ff2ec0460711b290479e3c71b66814a259ddc5f3eb0f8a29134f65c6789730522aacbeebf18d04d"
     "f536ae012f94c3498bbd5812e0776cda"},
    {"des-1", "6 to 4 bits, DES S1, indexed by its six input bits: FIPS 46", Format::table,
     "e04fd7142ef2bd813aa66ccb599503784f1ce882d46921b7f5cb937e3aa0560d"},
    {"kasumi-7", "7 to 7 bits, KASUMI S7: 3GPP TS 35.202", Format::table,
     "36323e3816225e6026063f5d02127b21377127721543410c2f492e1b196f7c513509794f343c3a30657f28786846472b"
     "147a483d176d0d644d011007520a696275744c0b596a007d766356451e397e57703311055f0e5a545b08236720611c42"
     "661f1a2d4b04555c254a5031441d732c406b6c186e53244e2a130f2958773b03"},
    {"keccak-chi", "5 to 5 bits, a row of Keccak's chi: FIPS 202", Format::table,
     "0009120b050c160f0a0318010d041e0714150617111002131a1b08191d1c0e1f"},
    {"sha-choice", "Ch of SHA-1 and SHA-2: FIPS 180", Format::expression, "f(x, y, z) = x & y ^ !x & z"},
    {"md5-i", "the round function I of MD5: RFC 1321", Format::expression, "f(x, y, z) = y ^ (x | !z)"},
    {"geffe", "the combiner of the Geffe generator: Geffe, 1973", Format::anf, "x1x2 + x2x3 + x3"},
    {"rule-30", "the cellular automaton rule 30: Wolfram, 1983", Format::hex, "1e"},
    {"rule-110", "the cellular automaton rule 110: Wolfram, 1983", Format::hex, "6e"},
    {"keeloq", "the nonlinear function of KeeLoq: Microchip", Format::hex, "3a5c742e"},
    {"grain-v1", "the filter h of Grain v1: Hell, Johansson and Meier, 2005", Format::anf,
     "x1 + x4 + x0x3 + x2x3 + x3x4 + x0x1x2 + x0x2x3 + x0x2x4 + x1x2x4 + x2x3x4"},
    {"grain-128", "the filter h of Grain-128: Hell et al., 2006", Format::anf, "x0x1 + x2x3 + x4x5 + x6x7 + x0x4x8"},
    {"gold-7", "the trace of the Gold power x^3 on GF(2^7): Gold, 1968", Format::field, "Tr(x^3) over GF(2^7)"},
    {"kasami-7", "the trace of the Kasami power x^13 on GF(2^7): Kasami, 1971", Format::field, "Tr(x^13) over GF(2^7)"},
    {"inverse-8", "the trace of the inverse on GF(2^8): Nyberg, EUROCRYPT 1993", Format::field,
     "Tr(x^-1) over GF(2^8)"},
};

} // namespace

std::span<const PublishedExample> published_examples() {
    return catalogue;
}

} // namespace dyadic
