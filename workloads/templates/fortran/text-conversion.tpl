== formatted-dump
N: 300..1500
also: stream-overhead, malloc-churn
--
real(dp) :: x(${N})
integer :: u
contains
subroutine setup
  call random_number(x)
  open(newunit=u,status='scratch',form=<<<'formatted':::'unformatted'>>>)
end subroutine
integer(i8) function step()
  rewind(u)
  write(u<<<,'(5es24.15)':::>>>) x
  step = 0
end function

== list-directed-restart
N: 300..1500
also: stream-overhead, malloc-churn
--
real(dp) :: x(${N})
integer :: u
contains
subroutine setup
  call random_number(x)
  open(newunit=u,status='scratch',form=<<<'formatted':::'unformatted'>>>)
  write(u<<<,*:::>>>) x
end subroutine
integer(i8) function step()
  rewind(u)
  read(u<<<,*:::>>>) x
  step = bits(x(1))
end function

== integer-by-internal-read
N: 300..1500
also: stream-overhead, malloc-churn
--
character(6) :: field(${N})
contains
subroutine setup
  integer :: i
  do i=1,${N}
    write(field(i),'(i6)') 100000+i
  end do
end subroutine
integer(i8) function step()
  integer :: i, k
  integer :: v
  step = 0
  do i=1,${N}
@slow
    read(field(i),*) v
@fast
    v = 0
    do k=1,6
      v = 10*v+ichar(field(i)(k:k))-48
    end do
@end
    step = step+v
  end do
end function

== label-by-internal-write
N: 300..1500
also: stream-overhead, malloc-churn
--
character(8) :: tag(${N})
contains
subroutine setup
  continue
end subroutine
integer(i8) function step()
  integer :: i
  do i=1,${N}
@slow
    write(tag(i),'(a,i4.4)') 'cell',i
@fast
    tag(i) = 'cell'//achar(48+i/1000)//achar(48+mod(i/100,10))//achar(48+mod(i/10,10))//achar(48+mod(i,10))
@end
  end do
  step = ichar(tag(seven)(8:8))
end function

== rounding-through-text
N: 300..1500
also: stream-overhead, malloc-churn
--
real(dp) :: x(${N}),y(${N})
contains
subroutine setup
  call random_number(x)
end subroutine
integer(i8) function step()
  integer :: i
  character(20) :: s
  do i=1,${N}
@slow
    write(s,'(f10.3)') x(i)
    read(s,*) y(i)
@fast
    y(i) = int(x(i)*1000+0.5d0)*1d-3
@end
  end do
  step = bits(y(seven))
end function

== trajectory-lines
N: 300..1500
also: stream-overhead, malloc-churn
--
real :: p(3,${N})
integer :: u
contains
subroutine setup
  call random_number(p)
  open(newunit=u,status='scratch',access='stream',form=<<<'formatted':::'unformatted'>>>)
end subroutine
integer(i8) function step()
  integer :: i
  rewind(u)
@slow
  do i=1,${N}
    write(u,'(i6,3f12.6)') i,p(:,i)
  end do
@fast
  write(u) p
@end
  step = 0
end function

== one-line-per-sweep
also: scalar-loop
--
real(dp) :: x(9000)
character(40) :: line
contains
subroutine setup
  call random_number(x)
end subroutine
integer(i8) function step()
  integer :: r
  do r=1,60
    x = x*0.5d0+0.1d0*r
  end do
  write(line,'(es12.4)') x(seven)
  step = ichar(line(5:5))
end function

== columns-of-a-table
N: 300..1500
also: stream-overhead, malloc-churn
--
character(48) :: line(${N})
real(dp) :: v(3,${N}),raw(3,${N})
contains
subroutine setup
  integer :: i
  call random_number(raw)
  do i=1,${N}
    write(line(i),'(3f16.8)') raw(:,i)
  end do
end subroutine
integer(i8) function step()
  integer :: i
  do i=1,${N}
    <<<read(line(i),'(3f16.8)') v(:,i):::v(:,i)=raw(:,i)>>>
  end do
  step = bits(v(2,seven))
end function

== grid-of-integers-printed
N: 300..1500
also: stream-overhead, malloc-churn
--
integer :: g(20,${N}),u
contains
subroutine setup
  g = seven
  open(newunit=u,status='scratch',access='stream',form=<<<'formatted':::'unformatted'>>>)
end subroutine
integer(i8) function step()
  integer :: j
  rewind(u)
  do j=1,${N}/4
    write(u<<<,'(20i5)':::>>>) g(:,j)
  end do
  step = 0
end function
