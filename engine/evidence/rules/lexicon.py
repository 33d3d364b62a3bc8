"""What the checks know of English and Thai words. An underscore joins the words of a phrase."""

FUNCTION_WORDS = """
a an the this that these those it its they them their he him his she her we us our you your i one ones itself
themselves himself herself there here who whom whose which what when where why how whether whatever whenever
am is are was were be been being has have had having do does did done will would 's of in on at to for from by with
as into onto upon about over under between among through throughout during within across along around via per than
out up off down back away and or but so if then else because since while whereas although though however also too
thus therefore hence yet still already just even very such own other others another each either both again any once
until till whilst toward towards according according_to as_well as_well_as in_order due_to such_as for_example
together_with along_with as_long_as otherwise for_instance not_only no_matter or_not if_not
a_little a_few not_until no_doubt nothing_but nothing_more_than e.g i.e etc
in_short in_brief in_summary in_sum in_addition in_contrast by_contrast in_turn in_practice in_general in_particular
in_effect in_other_words as_a_result furthermore moreover additionally besides meanwhile likewise similarly conversely
consequently accordingly nevertheless nonetheless notably specifically briefly
สรุป โดยสรุป สรุปแล้ว กล่าวคือ กล่าวโดยสรุป อนึ่ง อย่างไรก็ดี นอกจากนั้น ขณะเดียวกัน ในทางกลับกัน ในทางตรงกันข้าม ในทางปฏิบัติ ด้วยเหตุนี้ ฉะนั้น
เพราะฉะนั้น ยิ่งไปกว่านั้น ในทำนองเดียวกัน เช่นเดียวกัน โดยหลัก โดยรวม ตัวอย่างเช่น
ที่ ซึ่ง อัน ของ แห่ง ใน บน ณ แก่ แด่ ต่อ กับ จาก ถึง ตาม โดย ด้วย เพื่อ สำหรับ และ หรือ แต่ ส่วน ก็ จึง ว่า คือ เป็น อยู่ มี ได้ ให้ จะ ไป
มา ไว้ แล้ว ยัง กำลัง เคย ถูก การ ความ นี้ นั้น นั่น ใด ใดๆ อื่น อื่นๆ ต่างๆ ๆ ฯ ผู้ คน เขา เธอ มัน พวก ตน ตนเอง เอง กัน อีก ทั้ง แต่ละ
ถ้า หาก เมื่อ เพราะ เนื่องจาก จน จนกว่า ขณะ ระหว่าง อย่าง เช่น ได้แก่ ดังกล่าว ดังนี้ ดังนั้น ต่อไปนี้ ดังต่อไปนี้ ทั้งนี้ นอกจากนี้ อย่างไรก็ตาม
รวมทั้ง รวมถึง พร้อม พร้อมทั้ง อีกทั้ง ตลอดจน กรณี บรรดา ย่อม เช่นกัน ได้รับ ทำให้ เกี่ยวกับ นับแต่ ตั้งแต่ ใช่ ไม่ว่า หรือไม่ มิฉะนั้น ไม่เพียง
ไม่เช่นนั้น ลักษณะต้องห้าม ไม่ช้า ไม่นาน ไม่กี่ ท่าน ยังคง คง เหล่า ละ ทาง กว่า ขึ้น ลง ออก เข้า คำ แม้ ส่วนหนึ่ง ประจำ ภายใต้ ภายใน
"""

LIGHT_WORDS = """
say said state note write wrote report describe explain argue claim believe think thought consider regard view treat
call name know known term mean refer define include contain consist comprise involve cover make made take took taken
give gave given get got go goes went gone come came become became put set use used serve provide offer hold held run
ran occur happen exist appear seem lead led cause result let help work remain stay keep kept carry bring brought
find found show play act apply follow form receive see saw seen way thing part kind type case time period number
amount total place area role reason fact example people person member today now currently later eventually finally
originally initially usually generally typically often mainly largely especially particularly simply directly
actually roughly approximately well much several various certain like main overall instead together respectively
want wish try allow let date year rest source law rule section provision documentation yes rather
กล่าว ระบุ เผย เปิดเผย ชี้แจง ชี้ ย้ำ บอก กำหนด บัญญัติ ถือ เรียก หมายถึง หมายความ ประกอบ ครอบคลุม ทำ ใช้ เกิด เกิดขึ้น พบ จัด นำ รับ ดำเนินการ
ดำเนิน แค่ เพียง เรื่อง ด้าน ช่วง ตอน เวลา ระยะ ระยะเวลา จำนวน รวม คิด อัตรา แบบ ลักษณะ ประเภท
ส่งผล ผล เหตุ หน้าที่ กฎหมาย บุคคล ปัจจุบัน ต่อมา
ทั่วไป โดยเฉพาะ ราว ประมาณ วัน ปี เดือน ครั้ง ราย มาตรา ข้อ งาน ค่า ตัว สิ่ง ต่อไป นับ เดิม จริง เกี่ยวข้อง อาศัย ฝ่าย ข้อมูล
"""
"""Words that a paraphrase brings in freely. They help to match a sentence to a passage but need not be in it."""

CLAUSE_OPENERS = """
and but which who where when while whereas because since although though if unless so after before until whereupon
together_with along_with provided as_long_as
และ แต่ ซึ่ง โดย เพราะ เนื่องจาก หาก ถ้า เมื่อ เพื่อ พร้อม พร้อมทั้ง รวมทั้ง รวมถึง อีกทั้ง ตลอดจน เว้นแต่ ยกเว้น มิฉะนั้น ทั้งนี้ จึง ส่วน จนกว่า ทำให้
"""

PREPOSITIONS = """
of in on at to for from with into onto upon about over under between among through against like than
ของ แห่ง ใน บน ณ แก่ แด่ ต่อ กับ จาก ถึง ตาม สำหรับ ระหว่าง
"""

RECEIVING_WORDS = (
    "is are was were 's acquire acquired bought receive receives received get gets got ได้ ได้รับ ถูก มีสิทธิ คือ เป็น อยู่"
)
"""A subject that is followed by one of these does not act."""

PRONOUNS = "he she it they his her its their him them who เขา เธอ"

MODALS = "must shall should may can could might need require allow able ต้อง พึง ควร อาจ สามารถ ก็ได้ มีสิทธิ มีอำนาจ มีหน้าที่"

NEGATORS = """
not no never cannot none neither nor without nobody nothing nowhere no_longer unable prohibit forbid forbidden
refuse_to refuses_to refused_to fail_to fails_to failed_to decline_to declines_to declined_to
ไม่ มิ มิได้ มิใช่ ห้าม ห้ามมิให้ ห้ามไม่ให้ ปราศจาก ไร้ อย่า
"""

REFUSALS = "refuse refusal deny exempt ignore prevent lack omit ปฏิเสธ ยกเว้น งด ละเว้น เพิกเฉย"
"""These deny what follows them, as a plain negation does."""

IMPLIED_NEGATORS = """
lack fail failure refuse refusal reject decline deny ban bar prevent avoid stop cease ignore omit exclude exempt
except unless rather_than instead_of other_than apart_from absent absence missing hardly rarely seldom barely little
few less free discourage disable disallow optional impossible incapable incorrect invalid illegal insufficient
independent ineligible inactive incomplete indirect non skip only oppose regardless waive lose lost until yet_to out_of
opposition otherwise outside leave_out leaves_out leaving_out retain wait wrongly unknown unlike
not_until inadequate eliminate block remove empty false disagree dislike violate too
ขาด ปฏิเสธ งด ยกเว้น เว้นแต่ เว้น ละเว้น นอกจาก ฝ่าฝืน ละเลย เพิกเฉย หมด ปลอด ยกเลิก ระงับ ป้องกัน หลีกเลี่ยง เท่านั้น เฉพาะ ค้าง
ล้มเหลว ยุติ เลิก ขัด นอก ยาก พลาด บกพร่อง ตัดสิทธิ เสียสิทธิ สละ
"""
"""A paraphrase may put one of these for a plain negation, or the reverse."""

OPPOSITES = """
increase rise rose risen raise grow grew grown growth expand boost climb gain
/ decrease reduce reduction fall fell fallen drop cut decline shrink shrank diminish lower; more greater / less fewer;
most / least; much many / little few; high higher highest upper / low lower lowest;
large larger largest big bigger biggest huge / small smaller smallest tiny;
long longer longest / short shorter shortest;
fast faster fastest quick quickly rapid rapidly accelerate hasten speed / slow slower slowest slowly delay;
early earlier earliest / late later latest; before prior precede / after afterwards; first / last;
old older oldest / new newer newest young younger youngest;
begin began begun start commence launch / end finish conclude complete; continue persist / end stop cease;
open / close shut; win won victory triumph / lose lost loss; succeed success successful / fail failure;
accept agree approve grant adopt / reject refuse refusal decline deny veto;
support backs backed favor favour proponent advocate supporter endorse / oppose opponent opposition;
allow permit / prohibit forbid ban prevent; include / exclude; add / remove delete; enable / disable;
same identical equal alike similar / different differ distinct;
must shall require obligatory mandatory compulsory need necessary oblige / may can could might optional;
all every always entire entirely completely wholly / some most sometimes partly partially mostly; major / minor;
majority / minority; maximum / minimum; strong stronger strongest strengthen / weak weaker weakest weaken;
good better best improve / bad worse worst worsen poorly; easy easier easily simple / hard harder difficult;
cheap cheaper inexpensive / expensive costlier; rich wealthy / poor;
common often frequent frequently widespread prevalent / rare rarely seldom; safe / dangerous;
hot warm warmer / cold cool cooler; north northern / south southern / east eastern / west western;
millisecond / seconds / minute / hour; byte / kilobyte / megabyte / gigabyte;
daily / weekly / monthly / annual annually yearly; red / green / blue / yellow / black / white / brown;
spring / summer / autumn / winter; morning / afternoon / evening night; men male / women female; above / below;
inside internal / outside external; import / export; buy bought purchase / sell sold; public / private;
temporary temporarily / permanent permanently; automatic automatically immediately / manual manually;
positive / negative; true / false; present presence / absent absence; read / write; ancestor / descendant;
praise admire / condemn criticize criticise; overstate exaggerate overestimate / understate underestimate;
upgrade / downgrade; synchronous / asynchronous; sequential sequentially / random randomly;
victory triumph / defeat downfall; local locally / remote remotely;
voluntary voluntarily / compulsory forced forcibly; civil / criminal; guilty / innocent;
explicit explicitly / implicit implicitly; static / dynamic; parallel / perpendicular; horizontal / vertical;
absolute / relative; ascending / descending; input / output; left / right; wide wider broad / narrow narrower;
heavy heavier / lighter; deep deeper / shallow; wet wettest / dry driest; urban / rural; domestic / foreign;
friend ally allied / enemy; attack / defend; encourage / discourage; attract / repel; profit surplus / loss deficit;
tighten strict stricter / relax loosen lenient; bit / byte / character; gradual gradually / sudden suddenly abruptly;
acquire obtain seize / release relinquish surrender; lock / unlock; create build built construct / destroy demolish;
keep kept retain preserve / discard abandon drop; commit / rollback abort; send sent / receive; push / pull;
enter arrive / exit depart; join / leave quit; connect attach / detach; compress / decompress; encode / decode;
encrypt / decrypt; show display reveal / hide hid hidden conceal suppress; linear straight / circular curved;
top / bottom; front / rear; forward / backward; inner / outer; leading / trailing; prefix / suffix;
uppercase / lowercase; previous preceding / next subsequent; past / future; ancient / modern; full / empty;
thick / thin; dense / sparse; bright / dark; loud / quiet silent; soft / hard; solid / liquid / gas;
acidic / alkaline; natural / artificial synthetic; active / passive idle; shared / exclusive; global / local;
logical / physical; single / multiple; general generic / specific;
exact precise / approximate; complex complicated / simple; abundant plentiful / scarce;
useful helpful beneficial / useless harmful detrimental; help aid / hinder hamper obstruct;
benefit advantage / drawback; peace peaceful / war violent; moderate / radical extreme;
liberal progressive / conservative; secular / religious; friendly sympathetic / hostile; love / hate;
optimistic / pessimistic; confirm prove / refute; admit acknowledge / deny; uphold upheld / overturn quash;
convict / acquit; appoint hire / dismiss; enact introduce impose / repeal abolish; unite merge combine / split divide;
reward / punish; lend lent / borrow; absorb consume / emit produce; heating / cooling; expand / shrink;
advance / retreat; birth born / death die died; alive survive / dead perish; remember / forget;
superior senior / inferior junior; primary / secondary; central / peripheral; coastal / inland; upstream / downstream;
immigrate / emigrate; obey comply / violate breach; protect / endanger;
stimulate promote / inhibit suppress; severe harsh / mild; innate / adaptive; double / halve;
เพิ่ม เพิ่มขึ้น สูงขึ้น ปรับขึ้น ขยาย / ลด ลดลง ปรับลด; มาก มากกว่า สูงกว่า มากขึ้น / น้อย น้อยกว่า ต่ำกว่า น้อยลง;
มากกว่า / น้อยกว่า / เท่ากับ เท่ากัน; สูง สูงสุด / ต่ำ ต่ำสุด ขั้นต่ำ; ใหญ่ / เล็ก; ยาว / สั้น; เร็ว เร่ง / ช้า ชะลอ;
ก่อน ล่วงหน้า / หลัง ภายหลัง หลังจาก; แรก / สุดท้าย; ใหม่ / เก่า เดิม; เริ่ม เริ่มต้น / สิ้นสุด ยุติ จบ; เปิด / ปิด; ชนะ ชัยชนะ / แพ้ พ่ายแพ้;
สำเร็จ / ล้มเหลว; เห็นชอบ อนุมัติ ยอมรับ รับรอง เห็นด้วย / ปฏิเสธ คัดค้าน ปัดตก ตีตก; สนับสนุน ส่งเสริม / ต่อต้าน ยกเลิก; แต่งตั้ง / ถอดถอน;
เหมือน เดียวกัน เท่ากัน / แตกต่าง ต่างกัน; ต้อง จำเป็นต้อง มีหน้าที่ / อาจ สามารถ ก็ได้ มีสิทธิ มีอำนาจ;
ทุก ทั้งหมด เสมอ เต็มจำนวน / บาง บางส่วน ส่วนใหญ่ เกือบทั้งหมด; เข้มแข็ง แข็งแรง / อ่อนแอ; ง่าย / ยาก; เหนือ / ใต้ / ตะวันออก / ตะวันตก;
แดง / เขียว / น้ำเงิน / เหลือง / ดำ / ขาว / น้ำตาล; เช้า / บ่าย / กลางคืน; รายวัน / รายสัปดาห์ / รายเดือน / รายปี; นำเข้า / ส่งออก;
ซื้อ / ขาย; ชั่วคราว / ถาวร; ในประเทศ / ต่างประเทศ; รัฐ / เอกชน; จำคุก / ปรับ; วันหยุด / วันทำงาน; หนังสือ ลายลักษณ์อักษร / วาจา;
ชื่นชม / ตำหนิ; ชาย / หญิง; เพิ่มขึ้น มากขึ้น / ลดลง น้อยลง; เจตนา จงใจ / ประมาท; แพ่ง / อาญา; ได้เปรียบ / เสียเปรียบ; สมัครใจ / บังคับ;
กำไร / ขาดทุน; รายรับ รายได้ / รายจ่าย; อนุญาต / เพิกถอน; พักใช้ / เพิกถอน; เปิดเผย / ปกปิด ลับ; ทางตรง / ทางอ้อม; กว้าง / แคบ;
ขนาน / ตั้งฉาก; หนัก / เบา; ร้อน / เย็น หนาว; ร่ำรวย / ยากจน; ดีขึ้น / แย่ลง; ยกเลิก / คงไว้; ส่วนกลาง / ส่วนภูมิภาค;
ส่วนใหญ่ ส่วนมาก / ส่วนน้อย; ข้างมาก / ข้างน้อย; สูงขึ้น / ต่ำลง;
แพง แพงกว่า ราคาแพง / ถูกกว่า ถูกลง ราคาถูก; ย่น ร่น / ขยาย ยืด; ก่อนหน้า / ถัดไป;
อดีต / อนาคต; ภายนอก / ข้างใน; ซ้าย / ขวา; ด้านหน้า / ด้านหลัง; ตอนบน / ตอนล่าง; ลึก / ตื้น; ใกล้ / ไกล; แห้ง แห้งแล้ง / ชื้น เปียก;
มืด / สว่าง; แข็ง / อ่อน; หนาแน่น / เบาบาง; แข็งค่า / อ่อนค่า; ขยายตัว เติบโต / หดตัว ถดถอย; เกินดุล / ขาดดุล; บวก / ลบ; ดี / เลว แย่;
ข้อดี ผลดี / ข้อเสีย ผลเสีย; ปลอดภัย / อันตราย; ถูกต้อง / ผิดพลาด; เท็จ / แท้จริง; รุนแรง ร้ายแรง / เล็กน้อย; เข้มงวด / ผ่อนปรน ผ่อนคลาย;
ซับซ้อน / เรียบง่าย; ทันที / ภายหลัง; ปกติ / พิเศษ; สามัญ / วิสามัญ; ส่วนตัว / สาธารณะ ส่วนรวม; ชนบท / เขตเมือง; สร้าง / ทำลาย รื้อถอน;
จัดตั้ง ก่อตั้ง / ยุบ; รวมกัน / แยก; เข้าร่วม / ถอนตัว; ลาออก / ไล่ออก ปลดออก; จับกุม คุมขัง / ปล่อยตัว;
ลงโทษ / ยกฟ้อง; โจมตี / ปกป้อง; มิตร พันธมิตร / ศัตรู; สงคราม / สันติภาพ; ร่วมมือ ช่วยเหลือ / ขัดขวาง; กระตุ้น / ยับยั้ง; ดูดซับ / ปล่อย;
ปฏิบัติตาม / ฝ่าฝืน; สอดคล้อง / ขัดแย้ง; สุจริต / ทุจริต; สมบูรณ์ / โมฆะ; ริบ ยึด / คืน; ฝาก / ถอน; เพียงพอ / ขาดแคลน; แพร่หลาย / หายาก;
นิติบุคคล / บุคคลธรรมดา; สังหาริมทรัพย์ / อสังหาริมทรัพย์; ทรัพย์สิน / หนี้สิน; ผู้เยาว์ / ผู้ใหญ่; ธรรมชาติ / สังเคราะห์;
ของแข็ง / ของเหลว / ก๊าซ; กรด / ด่าง; โบราณ / สมัยใหม่; เสรีนิยม / อนุรักษนิยม; เงินต้น / ดอกเบี้ย; รอดชีวิต / เสียชีวิต ตาย;
ฟรี / เสียค่าใช้จ่าย;
"""
"""The words between two strokes stand for each other, and contradict the rest up to the semicolon."""

SYNONYMS = """
reply answer respond; accept acceptance; broad wide widely; stop halt cease; doctor physician;
drug medicine medication; soldier troop army; talk discuss debate; goal target aim purpose; setting parameter option;
view interpretation opinion; individual separate single; store save; discard drop throw; reach arrive access;
suggest propose; found establish create build built construct develop; show demonstrate prove indicate reflect;
acquire obtain buy bought; choose chose chosen select pick elect; error mistake; income revenue earnings; depend rely;
know knew knowledge; harm damage; shape affect influence; help assist aid; hire recruit commission; recover restore;
change modify alter amend; keep kept retain preserve maintain; stay remain continue; need require; use employ utilize;
pay paid payment; die died death; kill killed; send sent forward; run ran execute operate; money fund funding;
enough sufficient suffice; big large; about concerning; order demand command; free release; ask request;
resemble alike; check examine verify; immediately instantly; notice observe discover; city town; country nation;
firm company business; job employment; wage salary pay; begin began originate; write wrote written;
speak spoke spoken; teach taught; fight fought battle; grow grew grown; child children; man men; woman women;
britain british uk; france french; spain spanish; netherlands dutch; poland polish; scotland scottish; china chinese;
england english; america american us u.s usa united_states; lead led head; break broke broken; draw drew drawn;
drive drove driven; eat ate eaten; feed fed; feel felt; flee fled; fly flew flown; hear heard; lay laid; meet met;
seek sought; shoot shot; sing sang sung; sink sank sunk; sit sat; spend spent; stand stood; steal stole stolen;
strike struck; tell told; throw threw thrown; understand understood; wear wore worn; withdraw withdrew withdrawn;
bind bound; catch caught; deal dealt; foot feet; index indices; belief believe conviction; choose choice;
decide decision; describe description; destroy destruction; grow growth; live life; produce production; prove proof;
sell sale; strong strength; long length; wide width; high height; deep depth; apply application; receive receipt;
explain explanation; recognize recognise; replace substitute supersede; remove eliminate; invoke execute;
paper document writings; team group; resident inhabitant population; typical average; retract recant; award grant;
launch introduce; whole entire; near close nearby; famous renowned; important significant crucial;
method technique approach; problem issue difficulty; task duty; own possess; attempt effort; worker staff personnel;
fee charge cost price; film movie;
extra additional; beat beaten defeat; game match;
จ่าย ชำระ; แจ้ง บอกกล่าว; ส่ง จัดส่ง; ตั้ง แต่งตั้ง จัดตั้ง ก่อตั้ง; ทำ กระทำ; ผิด ความผิด; โทษ ระวางโทษ; เลิก สิ้นสุด ยุติ; ปิดประกาศ ติดประกาศ;
สมควร ควร; เหตุ เหตุผล สาเหตุ; ช่วย ช่วยเหลือ; คุม ควบคุม; ผู้ป่วย คนไข้; เท่ากัน เท่ากับ; ยกเว้น เว้นแต่; แต่ง ประพันธ์ เขียน;
ตาย เสียชีวิต ถึงแก่ความตาย; บาดเจ็บ ประสบอันตราย; ค่าจ้าง ค่าแรง; ค่าล่วงเวลา โอที; เลิกจ้าง ไล่ออก; ทราบ รู้; หาย สูญหาย;
ประกาศ เผยแพร่ โฆษณา; จบ สำเร็จ; ประชุม หารือ; ปัญหา ประเด็น; ตรวจ ตรวจสอบ; เลือก คัดเลือก; ยืด ขยาย; เก็บ รักษา;
เห็นชอบ เห็นด้วย ยินยอม; เมือง นคร; กฎ ระเบียบ กฎเกณฑ์; ยื่น เสนอ; เปลี่ยน แปลง เปลี่ยนแปลง แก้ไข; ร่วม เข้าร่วม; พื้นที่ ท้องที่ เขต;
ประชาชน สาธารณชน; เยือน เยี่ยม; ใช้บังคับ บังคับใช้ มีผล; พระราชบัญญัติ พ.ร.บ; พระราชกำหนด พ.ร.ก; สหรัฐ สหรัฐอเมริกา อเมริกา อเมริกัน;
อังกฤษ สหราชอาณาจักร บริเตน; เยอรมนี เยอรมัน; กรุงเทพ กรุงเทพมหานคร กทม; ไทย ประเทศไทย; ลงมติ ลงคะแนน; รอบ ขั้น; สอบ ทดสอบ;
ยุบ เลิก; คู่แข่ง คู่ปรับ; ขอ ร้องขอ คำขอ คำร้อง; สั่ง คำสั่ง; วินิจฉัย ตัดสิน ชี้ขาด; ชดใช้ ชดเชย; ซ่อม ซ่อมแซม; ย้าย โอน; ดูแล กำกับ ควบคุม;
คุ้มครอง ปกป้อง; เริ่ม เริ่มต้น; สร้าง ก่อสร้าง; คิดค้น ประดิษฐ์; ที่อยู่ ภูมิลำเนา; ลูก บุตร; พ่อ บิดา; แม่ มารดา; แต่งงาน สมรส; หมอ แพทย์;
ป่วย เจ็บป่วย; เอกสาร หลักฐาน; ลงชื่อ ลงนาม ลายมือชื่อ; ลงทะเบียน ขึ้นทะเบียน จดทะเบียน; อบรม ฝึกอบรม; เรียน ศึกษา;
คาด คาดการณ์ ประมาณการ ประเมิน; ทหาร กองทัพ; เป้าหมาย วัตถุประสงค์ จุดประสงค์; ติดคุก จำคุก; กระทบ ผลกระทบ; ธุรกิจ กิจการ;
ทันที โดยพลัน; เสร็จ แล้วเสร็จ; มอบ มอบหมาย; ขัดขวาง กีดกัน; โด่งดัง ชื่อเสียง; ต้องการ ประสงค์ อยาก; วิธี วิธีการ; ถูกต้อง ชอบด้วย;
"""

PARTIES = """
employer / employee worker / landlord / tenant / buyer purchaser / seller vendor / plaintiff / defendant / creditor
/ debtor / lender / borrower / client / server / sender / receiver recipient / reader / writer / teacher / student
/ doctor physician / patient / pharmacist / contractor / owner / parent / husband / wife / father / mother / son
/ daughter / primary / standby / shipowner / seafarer / prosecution prosecutor
/ นายจ้าง / ลูกจ้าง คนงาน ผู้ใช้แรงงาน / ผู้จ้างงาน ผู้ว่าจ้าง / ผู้รับจ้าง / ผู้รับงาน / เจ้าของเรือ / คนประจำเรือ ลูกเรือ / นายเรือ / คนหางาน
/ ผู้รับอนุญาต ผู้รับใบอนุญาต / คนต่างด้าว แรงงานต่างด้าว
/ ผู้ประกันตน / ทายาท / ผู้ซื้อ / ผู้ขาย / ผู้เช่า / ผู้ให้เช่า / เจ้าหนี้ / ลูกหนี้ / โจทก์ / จำเลย
/ แพทย์ / ผู้ป่วย / เภสัชกร / ครู / นักเรียน
/ สามี / ภริยา ภรรยา / บิดา / มารดา / บุตร / ผู้บริโภค / คณะกรรมการ / สหภาพแรงงาน สหภาพ
/ รัฐ / ข้าราชการ / อธิการบดี / พนักงานสอบสวน / รัฐบาล / รัฐวิสาหกิจ / สมาชิก
/ พนักงานเจ้าหน้าที่ เจ้าหน้าที่ / พนักงานตรวจแรงงาน / พนักงานตรวจความปลอดภัย
"""
"""Who does what to whom turns on these. The words between two strokes mean the same party."""

OFFICES = """
รัฐมนตรี รมว / นายกรัฐมนตรี นายกฯ / คณะรัฐมนตรี ครม / อธิบดี / ปลัดกระทรวง ปลัด / เลขาธิการ / นายทะเบียน / ผู้ว่าราชการจังหวัด ผู้ว่าฯ
/ ประธานาธิบดี / ผู้อำนวยการ / ศาล / รัฐสภา / วุฒิสภา / สภาผู้แทนราษฎร / ตำรวจ / พนักงานอัยการ / นายอำเภอ
/ ศาลแรงงาน / ศาลปกครอง / ศาลฎีกา / ศาลอุทธรณ์ / ศาลรัฐธรรมนูญ / ศาลแพ่ง / ศาลอาญา
"""
"""Parties that, like names, must be in the passage."""

PLACES = """
กรุงเทพ กระบี่ กาญจนบุรี กาฬสินธุ์ กำแพงเพชร ขอนแก่น จันทบุรี ฉะเชิงเทรา ชลบุรี ชัยนาท ชัยภูมิ ชุมพร เชียงราย เชียงใหม่ ตรัง ตราด นครนายก
นครปฐม นครพนม นครราชสีมา นครศรีธรรมราช นครสวรรค์ นนทบุรี นราธิวาส บึงกาฬ บุรีรัมย์ ปทุมธานี ประจวบคีรีขันธ์ ปราจีนบุรี ปัตตานี อยุธยา พะเยา
พังงา พัทลุง พิจิตร พิษณุโลก เพชรบุรี เพชรบูรณ์ ภูเก็ต มหาสารคาม มุกดาหาร แม่ฮ่องสอน ยโสธร ยะลา ระนอง ระยอง ราชบุรี ลพบุรี ลำปาง ลำพูน
ศรีสะเกษ สกลนคร สงขลา สตูล สมุทรปราการ สมุทรสงคราม สมุทรสาคร สระแก้ว สระบุรี สิงห์บุรี สุโขทัย สุพรรณบุรี สุราษฎร์ธานี สุรินทร์ หนองคาย
หนองบัวลำภู อ่างทอง อำนาจเจริญ อุดรธานี อุตรดิตถ์ อุทัยธานี อุบลราชธานี
ไทย ประเทศไทย ลาว กัมพูชา พม่า เมียนมา เวียดนาม มาเลเซีย สิงคโปร์ อินโดนีเซีย ฟิลิปปินส์ บรูไน จีน
ญี่ปุ่น เกาหลี ไต้หวัน ฮ่องกง มองโกเลีย อินเดีย ปากีสถาน
บังกลาเทศ เนปาล ศรีลังกา อัฟกานิสถาน อิหร่าน อิรัก อิสราเอล เลบานอน ซีเรีย จอร์แดน ซาอุดีอาระเบีย คูเวต กาตาร์ ตุรกี อียิปต์ ลิเบีย ซูดาน เคนยา
ไนจีเรีย เอธิโอเปีย โมร็อกโก รัสเซีย ยูเครน โปแลนด์ ฮังการี ออสเตรีย เยอรมนี ฝรั่งเศส อิตาลี สเปน โปรตุเกส กรีซ กรีก เบลเยียม เนเธอร์แลนด์
สวิตเซอร์แลนด์ สวีเดน นอร์เวย์ เดนมาร์ก ฟินแลนด์ อังกฤษ สกอตแลนด์ ไอร์แลนด์ สหราชอาณาจักร สหรัฐ สหรัฐอเมริกา อเมริกา แคนาดา เม็กซิโก คิวบา
บราซิล อาร์เจนตินา ชิลี เปรู โคลอมเบีย ออสเตรเลีย นิวซีแลนด์ เอเชีย ยุโรป แอฟริกา อาเซียน สหประชาชาติ ลอนดอน ปารีส โรม โตเกียว ปักกิ่ง นิวยอร์ก
มหาดไทย กลาโหม ศึกษาธิการ สรรพากร สรรพสามิต ศุลกากร เยอรมัน จันทร์ อังคาร พุธ พฤหัสบดี ศุกร์ เสาร์
"""
"""Thai has no capitals, so provinces, countries, ministries and days of the week are listed."""

TITLES = "นาย นาง นางสาว น.ส ดร พล.อ กระทรวง กรม จังหวัด อำเภอ ตำบล มหาวิทยาลัย สำนักงาน พรรค แม่น้ำ"
"""A Thai name follows."""
